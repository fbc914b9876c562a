# libpgname, in $(BUILD)/lib/SIZE. $(eval $(call library_rules,SIZE,flags variable)) makes a size
# buildable. SIZE+VARIANT names a copy with other flags.

LIBRARY_SOURCES := $(wildcard name/unsized/*.c name/sized/*.c name/sized/paths/*.c)
KEYWORDS := $(BUILD)/generated/keywords.inc
SONAME_VERSION := 1

static_library = $(BUILD)/lib/$(1)/libpgname$(1).a

# $(call soname,shared library) is the file that a program loads.
ifeq ($(findstring -apple-,$(shell $(CC) -dumpmachine 2>/dev/null)),)
shared_library = $(BUILD)/lib/$(1)/libpgname$(1).so
soname = $(notdir $(1)).$(SONAME_VERSION)
shared_flags = -shared -Wl,-soname,$(call soname,$(1)) -Wl,-Bsymbolic-functions
else
shared_library = $(BUILD)/lib/$(1)/libpgname$(1).dylib
soname = $(basename $(notdir $(1))).$(SONAME_VERSION).dylib
shared_flags = -dynamiclib -install_name @rpath/$(call soname,$(1)) -current_version $(VERSION) \
	-compatibility_version $(basename $(VERSION))
endif

$(KEYWORDS): name/unsized/keywords.gperf
	@command -v $(GPERF) >/dev/null || { echo "gperf is missing. Run 'make setup'." >&2; exit 2; }
	$(quietly) $(GPERF) $< | sed '/^.line/d' > $(unfinished) && grep -q find_keyword $(unfinished) && $(finish)

define library_rules
ifndef library_flags_$(1)
library_flags_$(1) = $$(BASE_FLAGS) -isystem $(BUILD)/generated -DPGNAME_DATALEN=$(firstword $(subst +, ,$(1))) -fPIC \
	-fvisibility=hidden $$($(2))
$(call compile_rules,$(BUILD)/lib/$(1),library_flags_$(1),$(LIBRARY_SOURCES))
$(BUILD)/lib/$(1)/name/unsized/quote.o: $(KEYWORDS)

$(call static_library,$(1)): $(call objects_in,$(BUILD)/lib/$(1),$(LIBRARY_SOURCES))
	$$(quietly) $$(archive)
	$$(announce)

$(call shared_library,$(1)): $(call objects_in,$(BUILD)/lib/$(1),$(LIBRARY_SOURCES))
	$$(quietly) $$(CC) $$(CFLAGS) $$(LDFLAGS) $$(call shared_flags,$$@) $$^ -o $$(unfinished) && \
		mv -f $$(unfinished) $$(@D)/$$(call soname,$$@) && ln -s $$(call soname,$$@) $$(unfinished) && $$(finish)
endif
endef

# CFLAGS may choose another level, but leaving it out should not cost the library its speed.
usual_library_flags = -ffunction-sections -O2 $(CPPFLAGS) $(CFLAGS)
$(foreach size,$(sort $(NAMEDATALEN) $(STANDARD_SIZES)),$(eval $(call library_rules,$(size),usual_library_flags)))

.PHONY: library single-file
library: $(call static_library,$(NAMEDATALEN)) $(call shared_library,$(NAMEDATALEN))
	@:

single-file: $(BUILD)/single/pgname.c
$(BUILD)/single/pgname.c: name/single_file.sh $(KEYWORDS) $(shell find name -name "*.[ch]")
	$(quietly) name/single_file.sh $(KEYWORDS) $(@D)
	$(announce)
