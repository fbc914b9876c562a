# `make check`: unit suites, regression suites and the command line's tests.

PG_CONFIG ?= pg_config
export PG_CONFIG BUILD
CHECKED_SIZES := $(if $(NAMEDATALEN_GIVEN),$(NAMEDATALEN),$(STANDARD_SIZES))
CHECK_FLAGS := $(shell $(PKG_CONFIG) --cflags check 2>/dev/null)
CHECK_LIBS = $(shell $(PKG_CONFIG) --libs check) -lm
TEST_FLAGS = $(SIMULATOR_FLAGS) $(driver_includes) $(CHECK_FLAGS) $(CPPFLAGS) $(CFLAGS)
INLINE_FLAGS := $(if $(filter x86_64,$(shell uname -m)),-march=native)
LIBRARY_TESTS := $(filter-out %/reference.c,$(wildcard tests/unit/library/*.c))

# What many programs link, and no size or part changes. An archive gives each just what it lacks.
SHARED_SOURCES := tests/unit/runner.c tests/unit/library/reference.c catcache_sim/layout/syscaches.c
SHARED_BY_TESTS := $(BUILD)/tests/shared.a
$(eval $(call compile_rules,$(BUILD)/tests/shared,TEST_FLAGS,$(SHARED_SOURCES)))
$(call objects_in,$(BUILD)/tests/shared,$(SHARED_SOURCES)): | test-libraries
$(SHARED_BY_TESTS): $(call objects_in,$(BUILD)/tests/shared,$(SHARED_SOURCES))
	$(quietly) $(archive)

DRIVER_ARCHIVE := $(BUILD)/driver/driver.a
$(DRIVER_ARCHIVE): $(filter-out %/catcache_sim/main.o,$(DRIVER_OBJECTS))
	$(quietly) $(archive)

# A test's own code is hardly optimised, as it mostly runs for less time than that would take.
# $(eval $(call test_program,path below $(BUILD)/tests,sources,flags,what else to link,libraries))
define test_program
test_flags_$(1) = $$(TEST_FLAGS) -DUNIT_SUITE='"$(1)"' $(3)
$(call compile_rules,$(BUILD)/tests/$(1).objects,test_flags_$(1),$(2))
$(call objects_in,$(BUILD)/tests/$(1).objects,$(2)): | test-libraries
$(BUILD)/tests/$(1).objects/tests/%.o: OBJECT_FLAGS = $(if $(filter %/inline %/quality,$(1)),,-Og)
$(BUILD)/tests/$(1): $(call objects_in,$(BUILD)/tests/$(1).objects,$(2)) $(4) $(SHARED_BY_TESTS)
	$$(quietly) $$(CC) $$(CFLAGS) $$(LDFLAGS) $$^ $(5) $$(CHECK_LIBS) -o $$(unfinished) && $$(finish)
endef

define sized_tests
$(call library_rules,$(1),usual_library_flags)
$(call worker_rules,$(1))
$(call test_program,$(1)/library,$(LIBRARY_TESTS),-DPGNAME_DATALEN=$(1) -DEXPECTED_DATALEN=$(1),$(call static_library,$(1)))
$(call test_program,$(1)/quality,tests/unit/quality_test.c,-DPGNAME_DATALEN=$(1) $(INLINE_FLAGS),$(call static_library,$(1)))
$(call test_program,$(1)/name_shell,tests/regress/name_shell.c,-DPGNAME_DATALEN=$(1),$(call static_library,$(1)))
$(call test_program,$(1)/model,$(wildcard tests/unit/model/*.c),-DPGNAME_DATALEN=$(1),\
	$$(filter-out %/worker/main.o,$$($(1).objects)) $(call static_library,$(1)))
$(call test_program,$(1)/inline,$(LIBRARY_TESTS),-DPGNAME_DATALEN=$(1) -DEXPECTED_DATALEN=$(1) -DPGNAME_INLINE_ALL $(INLINE_FLAGS),$(call static_library,$(1)))
UNIT_PROGRAMS += $(1)/library $(if $(filter 41 64 512,$(1)),$(1)/inline) $(1)/model $(if $(filter 64 512,$(1)),$(1)/quality)
REGRESS_PROGRAMS += $(BUILD)/tests/$(1)/name_shell $(call worker_folder,$(1))/worker
endef

# Every part that is a table or a split test passes the conformance suite, without being listed here.
TABLE_PARTS = $(call parts_of_axis,table split_test,$(PARTS))
SHIPPED_TABLES := chained dynahash simplehash generichash map flat
catalog_test_sources := $(addprefix catcache_sim/,model/keys/catalog.c model/name_hashes/hashname.c)
define table_tests
$$(foreach kind,catalog smgr,$$(eval $$(call test_program,tables/$(1)-$$(kind),\
	tests/unit/table_test.c $(or $(part.$(1).source),$(part.dynahash.source)) $$($$(kind)_test_sources),\
	$$$$(part.$(1).flags) -DPGNAME_DATALEN=$(NAMEDATALEN) -Itests/unit \
	$(if $(filter $(SHIPPED_TABLES),$(1)),-DIS_SHIPPED_TABLE) \
	-DTABLE_KIND_HEADER='"model/keys/$$(kind).h"' -DSMGR_HASH_HEADER='"switchable_hash.h"',$(call static_library,$(NAMEDATALEN)))))
UNIT_PROGRAMS += tables/$(1)-catalog tables/$(1)-smgr
endef

# So does every name hash, its own suite.
NAME_HASH_PARTS = $(call parts_of_axis,name_hash,$(PARTS))
define name_hash_tests
$$(eval $$(call test_program,hashes/$(1),tests/unit/parts/name_hash_test.c $(part.$(1).source),\
	$$$$(part.$(1).flags) -DPART='"$(1)"' -DPGNAME_DATALEN=$(NAMEDATALEN),$(call static_library,$(NAMEDATALEN))))
UNIT_PROGRAMS += hashes/$(1)
endef

# Make starts again if the driver reads the parts differently than before.
$(BUILD)/generated/parts.mk: $(SIMULATOR) $(BUILD)/checkout FORCE
	$(quietly) $(SIMULATOR) --parts-for-make > $(unfinished) && \
		if cmp -s $(unfinished) $@; then rm $(unfinished); else $(finish); fi

ifneq ($(filter check check-size accept unit-tests run-unit/% $(BUILD)/tests/%,$(MAKECMDGOALS)),)
include $(BUILD)/generated/parts.mk
ifdef PARTS
$(foreach part,$(NAME_HASH_PARTS),$(eval $(call name_hash_tests,$(part))))
$(eval $(call test_program,smgr_hashes,tests/unit/parts/smgr_hash_test.c,,$(call static_library,$(NAMEDATALEN))))
$(foreach size,$(CHECKED_SIZES),$(eval $(call sized_tests,$(size))))
$(foreach part,$(TABLE_PARTS),$(eval $(call table_tests,$(part))))
$(eval $(call test_program,driver,$(wildcard tests/unit/driver/*.c),,$(DRIVER_ARCHIVE),$$(DRIVER_LIBS)))
UNIT_PROGRAMS += driver smgr_hashes
endif
endif

.PHONY: check check-size unit-tests accept test-libraries
test-libraries:
	$(call require,check libxxhash)

# Output is held back until a suite ends, so that those run side by side do not mix.
held_back = mkdir -p $(dir $(2)) && $(1) > $(2) 2>&1; status=$$?; cat $(2); exit $$status
unit-tests: $(UNIT_PROGRAMS:%=run-unit/%)
run-unit/%: $(BUILD)/tests/% FORCE
	@$(call held_back,$<,$<.log)
run-regress/%: simulator $(BUILD)/tests/%/name_shell $(BUILD)/workers/%/worker FORCE
	@$(call held_back,tests/regress/run.sh $*,$(BUILD)/regress/$*.log)
run-suite/%: simulator FORCE
	@$(call held_back,tests/$*.sh,$(BUILD)/suites/$*.log)

# What the suites would otherwise each wait for, and build beside this make.
SUITE_WORKERS := 64 512 64+fast 64+full 64+trimkey 64+strlen+trimkey 64+full+O3 64+dynahash 64+dynahash+divide \
	64+simplehash+rotxor 64+generichash+stepmix 64+map+fast 64+flat+fast 64+varlen 512+varlen 512+map+varlen 32 128 64+lru
CLI_SUITES := $(patsubst tests/%.sh,run-suite/%,$(wildcard tests/cli/*.sh))
ifneq ($(and $(PARTS),$(filter check,$(MAKECMDGOALS))),)
$(foreach config,$(SUITE_WORKERS),$(eval $(call worker_rules,$(config))))
$(CLI_SUITES): $(SUITE_WORKERS:%=$(BUILD)/workers/%/worker)
endif

check-size: unit-tests $(CHECKED_SIZES:%=run-regress/%)
check: $(CLI_SUITES) check-size

accept: simulator $(REGRESS_PROGRAMS)
	@for size in $(CHECKED_SIZES); do tests/regress/run.sh $$size --accept; done
	@tests/cli/sql.sh --accept && tests/cli/gate.sh --accept

include tests/postgres/postgres.mk
include tests/bench/bench.mk
include tests/slow.mk
