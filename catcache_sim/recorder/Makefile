# The module that a server loads. `catcache_sim record` builds it by itself; to install it instead:
#   make -C catcache_sim/recorder PG_CONFIG=/path/to/pg_config install
#
# It is compiled anew each time, so no object of another server's build can get into it. PGXS would
# bring the server's own compiler and flags, which a packaged server's machine often lacks.

PG_CONFIG ?= pg_config
CFLAGS ?= -O2 -g
MODULE := catcache_recorder.so

ask = $(shell "$(PG_CONFIG)" $(1))
installed = $(DESTDIR)$(or $(call ask,--pkglibdir),$(error cannot run $(PG_CONFIG)))/$(MODULE)
server_flags = -isystem "$(call ask,--includedir-server)" $(call ask,--cppflags) -fno-strict-aliasing -fwrapv

# A release whose source we have not read gets a module that only says so.
is_known = $(filter 13 14 15 16 17 18,$(shell "$(PG_CONFIG)" --version | sed 's/[^0-9]*\([0-9]*\).*/\1/'))
sources = $(if $(is_known),$(wildcard module/*.c),-DUNKNOWN_RELEASE module/module.c)

# The standard is named, since the headers of 13 to 15 are not C23, which is gcc 15's default.
# By rename, since a backend may be loading the old file.
build = $(CC) $(server_flags) -I.. -idirafter module/compat $(CPPFLAGS) $(CFLAGS) -std=gnu11 -fPIC -fvisibility=hidden \
	-shared $(LDFLAGS) $(sources) -o "$(1).new" && chmod 755 "$(1).new" && mv -f "$(1).new" "$(1)"

.PHONY: all install uninstall clean
all:
	$(call build,$(MODULE))

install:
	umask 022 && mkdir -p "$$(dirname "$(installed)")"
	$(call build,$(installed))

uninstall:
	rm -f "$(installed)"

clean:
	rm -f $(MODULE)
