# The driver, $(BUILD)/bin/catcache_sim. It is built once and knows no NAMEDATALEN.

SIMULATOR := $(BUILD)/bin/catcache_sim
DRIVER_MODULES := expat jansson libpq yaml-0.1 zlib
DRIVER_SOURCES := $(sort $(shell find catcache_sim -name '*.c' $(foreach folder,worker model recorder/module, \
	-not -path 'catcache_sim/$(folder)/*'))) \
	$(addprefix name/unsized/,clip.c escapes.c generate.c identifier.c)
DRIVER_OBJECTS := $(call objects_in,$(BUILD)/driver,$(DRIVER_SOURCES))

# libpg_query has no pkg-config file. Without it, all but the reading of SQL is built.
HAVE_PG_QUERY := $(shell $(CC) $(CPPFLAGS) -include pg_query.h -E -x c /dev/null >/dev/null 2>&1 && echo yes)
DRIVER_LIBS = $(shell $(PKG_CONFIG) --libs $(DRIVER_MODULES)) $(if $(HAVE_PG_QUERY),-lpg_query) -lcsv -lm

driver_includes := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(DRIVER_MODULES) 2>/dev/null))
driver_flags = $(SIMULATOR_FLAGS) $(driver_includes) $(if $(HAVE_PG_QUERY),-DHAVE_PG_QUERY) $(CPPFLAGS) $(CFLAGS)
$(eval $(call compile_rules,$(BUILD)/driver,driver_flags,$(DRIVER_SOURCES)))

$(BUILD)/driver/catcache_sim/input/bundled.o: $(wildcard catcache_sim/input/data/*)
$(BUILD)/driver/catcache_sim/servers/workloads.o: $(wildcard catcache_sim/servers/workloads/*)
$(DRIVER_OBJECTS): | driver-libraries

$(SIMULATOR): $(DRIVER_OBJECTS)
	$(quietly) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(DRIVER_LIBS) -o $(unfinished) && $(finish)
	$(announce)

# Tells the driver where its checkout is, and how to have make build workers as it was built itself.
checkout_settings = $(shell realpath -m --relative-to=$(BUILD) .)$(foreach name, \
	BUILD CC AR CPPFLAGS CFLAGS LDFLAGS,|$(name)=$(subst $$,$$$$,$($(name))))
$(BUILD)/checkout: FORCE
	$(call stamp,$(subst $() |,|,$(checkout_settings)))

.PHONY: simulator driver-libraries
simulator: $(SIMULATOR) $(BUILD)/checkout
	@:
driver-libraries:
	$(call require,$(DRIVER_MODULES))
