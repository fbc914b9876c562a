# A test extension that holds the library and the models beside the real things, inside a server.

PROBE := $(BUILD)/postgres/probe.so
PROBE_SOURCES := $(wildcard tests/postgres/*.c) $(addprefix catcache_sim/, \
	model/arena.c model/catcache.c model/keys/catalog.c model/name_hashes/strlen.c model/tables/chained.c \
	model/tables/dynahash.c worker/workloads/bump.c worker/workloads/tuples.c layout/syscaches.c support/fail.c support/progress.c support/visible.c)

ifneq ($(filter check-postgres bench,$(MAKECMDGOALS)),)
SERVER_HEADERS := $(shell $(PG_CONFIG) --includedir-server 2>/dev/null)
ifeq ($(wildcard $(SERVER_HEADERS)/postgres.h),)
$(error PostgreSQL's server headers are missing. Run 'make setup-dev', or set PG_CONFIG)
endif
probe_flags = $(SIMULATOR_FLAGS) -isystem $(SERVER_HEADERS) -fPIC -fno-semantic-interposition \
	-DSMGR_HASH_HEADER='"model/smgr_hashes/hashbytes.h"' $(CPPFLAGS) $(CFLAGS)
$(eval $(call compile_rules,$(BUILD)/postgres,probe_flags,$(PROBE_SOURCES)))
$(BUILD)/postgres/%/chained.o: OBJECT_FLAGS = -DTABLE_KIND_HEADER='"model/keys/catalog.h"'
$(BUILD)/postgres/%/dynahash.o: OBJECT_FLAGS = -DTABLE_KIND_HEADER='"model/keys/smgr.h"'

$(PROBE): $(call objects_in,$(BUILD)/postgres,$(PROBE_SOURCES)) $(call static_library,64)
	$(quietly) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-Bsymbolic $^ -o $(unfinished) && $(finish)
endif

POSTGRES_SUITES := $(addprefix run-suite/postgres/,servers builds regress record record_safety record_installed histories gate audit \
	database footprint library extension models)

.PHONY: check-postgres check-recorder check-source
check-postgres: $(POSTGRES_SUITES)
$(POSTGRES_SUITES): $(PROBE) single-file

check-recorder: simulator
	@tests/postgres/record_versions.sh $(or $(PG_CONFIGS),$(PG_CONFIG))

check-source: simulator
	@tests/postgres/source.sh $(if $(SOURCE),$(call quote,$(SOURCE)))
