# Installing and packaging. The driver finds its workers relative to itself, so PREFIX may move.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
with_settings = $(foreach name,PREFIX LIBDIR INCLUDEDIR DESTDIR VERSION SONAME_VERSION BUILD,$(name)=$(call quote,$($(name))))
libraries_at = $(foreach size,$(1),$(call static_library,$(size)) $(call shared_library,$(size)))

.PHONY: install-lib install uninstall dist deb
install-lib: $(call libraries_at,$(NAMEDATALEN))
	@$(with_settings) .make/install.sh library $(NAMEDATALEN)

install: $(call libraries_at,$(STANDARD_SIZES)) simulator
	@$(with_settings) .make/install.sh simulator $(foreach config,$(CONFIGS),$(call quote,$(config)))
	@$(with_settings) .make/install.sh library $(STANDARD_SIZES)

uninstall:
	@$(with_settings) .make/install.sh remove

DISTRIBUTED := Makefile README.md CHANGELOG.md name catcache_sim configs tests docs .ci .make .clang-format .clang-tidy .gitignore
dist: TARBALL = $(BUILD)/pgname-$(VERSION).tar.gz
dist:
	@mkdir -p $(BUILD)
	@tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --transform 's,^,pgname-$(VERSION)/,' \
		--file $(TARBALL).$$$$ $(DISTRIBUTED) && mv -f $(TARBALL).$$$$ $(TARBALL)
	@echo $(TARBALL)

PACKAGE_ROOT := $(BUILD)/package/debian/pgname
deb:
	@command -v dpkg-shlibdeps >/dev/null || { echo "make deb needs Debian's dpkg-dev." >&2; exit 2; }
	@rm -rf $(BUILD)/package
	+@$(MAKE) --no-print-directory -f .make/build.mk install DESTDIR=$(PACKAGE_ROOT) PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) INCLUDEDIR=/usr/include
	@$(with_settings) .make/deb.sh $(PACKAGE_ROOT)
