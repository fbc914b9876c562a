# `make check`: unit suites, regression suites and the command line's tests.

PG_CONFIG ?= pg_config
export PG_CONFIG BUILD
CHECKED_SIZES := $(if $(NAMEDATALEN_GIVEN),$(NAMEDATALEN),$(STANDARD_SIZES))
CHECK_FLAGS := $(shell $(PKG_CONFIG) --cflags check 2>/dev/null)
CHECK_LIBS = $(shell $(PKG_CONFIG) --libs check) -lm
TEST_FLAGS = $(SIMULATOR_FLAGS) $(driver_includes) $(CHECK_FLAGS) $(CPPFLAGS) $(CFLAGS)
INLINE_FLAGS := $(if $(filter x86_64,$(shell uname -m)),-march=native)
LIBRARY_TESTS := $(wildcard tests/unit/library/*.c) tests/unit/runner.c

DRIVER_ARCHIVE := $(BUILD)/driver/driver.a
$(DRIVER_ARCHIVE): $(filter-out %/catcache_sim/main.o,$(DRIVER_OBJECTS))
	$(quietly) $(archive)

# $(eval $(call test_program,path below $(BUILD)/tests,sources,flags,what else to link,libraries))
define test_program
test_flags_$(1) = $$(TEST_FLAGS) -DUNIT_SUITE='"$(1)"' $(3)
$(call compile_rules,$(BUILD)/tests/$(1).objects,test_flags_$(1),$(2))
$(call objects_in,$(BUILD)/tests/$(1).objects,$(2)): | test-libraries
$(BUILD)/tests/$(1): $(call objects_in,$(BUILD)/tests/$(1).objects,$(2)) $(4)
	$$(quietly) $$(CC) $$(CFLAGS) $$(LDFLAGS) $$^ $(5) $$(CHECK_LIBS) -o $$(unfinished) && $$(finish)
endef

define sized_tests
$(call worker_rules,$(1))
$(call test_program,$(1)/library,$(LIBRARY_TESTS),-DPGNAME_DATALEN=$(1) -DEXPECTED_DATALEN=$(1),$(call static_library,$(1)))
$(call test_program,$(1)/quality,tests/unit/quality_test.c tests/unit/runner.c,-DPGNAME_DATALEN=$(1),$(call static_library,$(1)))
$(call test_program,$(1)/name_shell,tests/regress/name_shell.c,-DPGNAME_DATALEN=$(1),$(call static_library,$(1)))
$(call test_program,$(1)/model,$(wildcard tests/unit/model/*.c) tests/unit/runner.c,-DPGNAME_DATALEN=$(1),\
	$$(filter-out %/worker/main.o,$$($(1).objects)) $(call static_library,$(1)))
$(call test_program,$(1)/inline,$(LIBRARY_TESTS),-DPGNAME_DATALEN=$(1) -DEXPECTED_DATALEN=$(1) -DPGNAME_INLINE_ALL $(INLINE_FLAGS),$(call static_library,$(1)))
UNIT_PROGRAMS += $(1)/library $(if $(filter 41 64 512,$(1)),$(1)/inline) $(1)/model $(if $(filter 64 512,$(1)),$(1)/quality)
REGRESS_PROGRAMS += $(BUILD)/tests/$(1)/name_shell $(call worker_folder,$(1))/worker
endef

# Every part that is a table or a split test passes the conformance suite, without being listed here.
TABLE_PARTS := $(basename $(notdir $(shell grep -lE '^axis *= *(table|split_test)' configs/*.part)))
SHIPPED_TABLES := chained dynahash simplehash generichash map
catalog_test_sources := $(addprefix catcache_sim/,model/keys/catalog.c model/name_hashes/hashname.c layout/syscaches.c)
define table_tests
$$(eval $$(call read_part,test-$(1),dynahash))
$$(eval $$(call read_part,test-$(1),$(1)))
$$(foreach kind,catalog smgr,$$(eval $$(call test_program,tables/$(1)-$$(kind),\
	tests/unit/table_test.c tests/unit/runner.c $$(test-$(1).table.source) $$($$(kind)_test_sources),\
	$$(test-$(1).table.flags) $$(test-$(1).split_test.flags) -DPGNAME_DATALEN=$(NAMEDATALEN) -Itests/unit \
	$(if $(filter $(SHIPPED_TABLES),$(1)),-DIS_SHIPPED_TABLE) \
	-DTABLE_KIND_HEADER='"model/keys/$$(kind).h"' -DSMGR_HASH_HEADER='"switchable_hash.h"',$(call static_library,$(NAMEDATALEN)))))
UNIT_PROGRAMS += tables/$(1)-catalog tables/$(1)-smgr
endef

# So does every name hash, its own suite.
NAME_HASH_PARTS := $(basename $(notdir $(shell grep -lE '^axis *= *name_hash' configs/*.part)))
HASH_TEST_SOURCES := tests/unit/library/reference.c tests/unit/runner.c
define name_hash_tests
$$(eval $$(call read_part,test-$(1),$(1)))
$$(eval $$(call test_program,hashes/$(1),tests/unit/parts/name_hash_test.c $(HASH_TEST_SOURCES) $$(test-$(1).name_hash.source),\
	$$(test-$(1).name_hash.flags) -DPART='"$(1)"' -DPGNAME_DATALEN=$(NAMEDATALEN),$(call static_library,$(NAMEDATALEN))))
UNIT_PROGRAMS += hashes/$(1)
endef

ifneq ($(filter check check-size accept unit-tests run-unit/% $(BUILD)/tests/%,$(MAKECMDGOALS)),)
$(foreach part,$(NAME_HASH_PARTS),$(eval $(call name_hash_tests,$(part))))
$(eval $(call test_program,smgr_hashes,tests/unit/parts/smgr_hash_test.c $(HASH_TEST_SOURCES),,$(call static_library,$(NAMEDATALEN))))
$(foreach size,$(CHECKED_SIZES),$(eval $(call sized_tests,$(size))))
$(foreach part,$(TABLE_PARTS),$(eval $(call table_tests,$(part))))
$(eval $(call test_program,driver,$(wildcard tests/unit/driver/*.c) tests/unit/runner.c,,$(DRIVER_ARCHIVE),$$(DRIVER_LIBS)))
UNIT_PROGRAMS += driver smgr_hashes
endif

.PHONY: check check-size unit-tests accept test-libraries
test-libraries:
	$(call require,check libxxhash)

# Output is held back until a program ends, so that those run side by side do not mix.
unit-tests: $(UNIT_PROGRAMS:%=run-unit/%)
run-unit/%: $(BUILD)/tests/% FORCE
	@$< > $<.log 2>&1; status=$$?; cat $<.log; exit $$status

check-size: unit-tests simulator $(REGRESS_PROGRAMS)
	@status=0; for size in $(CHECKED_SIZES); do tests/regress/run.sh $$size || status=1; done; exit $$status

check: check-size
	@status=0; for suite in tests/cli/*.sh; do $$suite || status=1; done; exit $$status

accept: simulator $(REGRESS_PROGRAMS)
	@for size in $(CHECKED_SIZES); do tests/regress/run.sh $$size --accept; done

include tests/postgres/postgres.mk
include tests/bench/bench.mk
include tests/slow.mk
