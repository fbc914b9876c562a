# A worker for each configuration in WORKERS, in $(BUILD)/workers/CONFIG. The driver has checked the
# names. $(eval $(call worker_rules,CONFIG)) makes another configuration buildable.

AXES := $(shell sed -n 's/^AXIS(\(.*\))$$/\1/p' catcache_sim/compare/workers/axes.def)
TABLE_KINDS := catalog smgr buffer lock
# Configurations share their objects as far as they can. Only parts with flags can change these two
# groups, and the first has no size either.
UNSIZED_SOURCES := $(wildcard $(addprefix catcache_sim/,support/*.c layout/*.c catalog/kinds.c))
OWN_SOURCES := catcache_sim/worker/main.c catcache_sim/worker/workloads/recovery.c
SIZED_SOURCES := $(filter-out $(OWN_SOURCES),$(wildcard $(addprefix catcache_sim/,model/*.c model/keys/*.c worker/*.c worker/workloads/*.c)))
DEFAULT_PARTS := $(basename $(notdir $(shell grep -l '^default *= *yes' configs/*.part)))

config_words = $(subst +, ,$(1))
config_size = $(firstword $(call config_words,$(1)))
worker_folder = $(BUILD)/workers/$(1)

# The byte hashes are the library's, so a compiler part that is not the default gets its own copy.
compiler_part = $(filter-out $(DEFAULT_PARTS),$($(1).compiler.part))
worker_library = $(call config_size,$(1))$(addprefix +,$(call compiler_part,$(1)))

# Such as O2+varlen.
parts_with_flags = $(subst $() ,+,$(strip $(foreach axis,$(AXES),$(if $($(1).$(axis).flags),$($(1).$(axis).part)))))

eviction_flag = $(source:catcache_sim/%=-DEVICTION_HEADER='"%"')

# A part's file is a makefile too. Later parts replace earlier ones, and so the defaults, by axis.
define read_part
source :=
flags :=
include configs/$(2).part
$(1).$$(axis).part := $(2)
$(1).$$(axis).source := $$(source)
$(1).$$(axis).flags := $$(strip $$(flags) $$(if $$(filter eviction,$$(axis)),$$(eviction_flag)))
endef

sized_folder = $(BUILD)/shared/$(call config_size,$(1))-$(call parts_with_flags,$(1))

# $(eval $(call table_rule,CONFIG,kind of key,source)). The object is named for all that goes into it.
table_object = $(call sized_folder,$(1))/$(3)/$(2)$(if $(filter smgr,$(2)),/$($(1).smgr_hash.source)).o
define table_rule
ifeq ($(filter $(table_object),$(OBJECTS)),)
$(table_object): $(3) $(call sized_folder,$(1))/flags
	$$(quietly) $$(call compile,$$(CC) $$($(1).flags) -DTABLE_KIND_HEADER='"model/keys/$(2).h"')
OBJECTS += $(table_object)
endif
$(1).objects += $(table_object)
endef

# $(eval $(call shared_rules,CONFIG,folder,sources,more flags))
define shared_rules
ifndef $(2).flags
$(2).flags = $$(SIMULATOR_FLAGS) $(4) $$($(1).tuning)
$(call compile_rules,$(2),$(2).flags,$(3))
endif
$(1).objects += $(call objects_in,$(2),$(3))
endef

define configured_worker_rules
$(1).flags = $$(SIMULATOR_FLAGS) -DPGNAME_DATALEN=$(call config_size,$(1)) -DWORKER_CONFIG='"$(1)"' \
	-DSMGR_HASH_HEADER='"$($(1).smgr_hash.source:catcache_sim/%=%)"' $$($(1).tuning)
$(1).tuning = $$(strip -ffunction-sections $$(CPPFLAGS) $$(CFLAGS) \
	$(foreach axis,$(AXES),$($(1).$(axis).flags)))
$(1).objects := $(call objects_in,$(2),$(OWN_SOURCES) $($(1).name_hash.source))
$(call compile_rules,$(2),$(1).flags,$(OWN_SOURCES) $($(1).name_hash.source))
$(call shared_rules,$(1),$(BUILD)/shared/unsized-$(call parts_with_flags,$(1)),$(UNSIZED_SOURCES))
$(call shared_rules,$(1),$(call sized_folder,$(1)),$(SIZED_SOURCES),-DPGNAME_DATALEN=$(call config_size,$(1)))
$$(foreach kind,$(TABLE_KINDS),$$(eval $$(call table_rule,$(1),$$(kind),$($(1).table.source))))
$$(eval $$(call table_rule,$(1),operator,catcache_sim/model/tables/dynahash.c))

# The driver links this object anew for each sample, with its functions in another order.
$(2)/worker.o: $$($(1).objects) $(2)/objects $(call static_library,$(call worker_library,$(1)))
	$$(quietly) $$(CC) -r -nostdlib -Wl,-S $$(filter %.o %.a,$$^) -o $$(unfinished) && $$(finish)
$(2)/objects: FORCE
	$$(call stamp,$$($(1).objects))

$(2)/worker: $(2)/worker.o
	$$(quietly) { echo 'flags =' $$(call quote,$$($(1).tuning)); \
		echo 'link =' $$(call quote,$$(CC) $$(filter-out -g -f%-map=%,$$(CFLAGS)) $$(LDFLAGS)); \
		echo 'sections =' $$$$(readelf -SW $$< | sed -n 's/.*] \(\.text\.[^ ]*\) .*/\1/p' | sort -u); \
		} > $$(unfinished) && mv -f $$(unfinished) $(2)/worker.info
	$$(quietly) $$(CC) $$(CFLAGS) $$(LDFLAGS) $$< -o $$(unfinished) && $$(finish)
endef

define worker_rules
ifndef $(1).objects
$$(foreach part,$(DEFAULT_PARTS) $(wordlist 2,99,$(call config_words,$(1))),$$(eval $$(call read_part,$(1),$$(part))))
$$(eval $$(call library_rules,$$(call worker_library,$(1)),$$(if $$(call compiler_part,$(1)),$$($(1).compiler.flags))))
$$(eval $$(call configured_worker_rules,$(1),$(call worker_folder,$(1))))
endif
endef

$(foreach config,$(WORKERS),$(eval $(call worker_rules,$(config))))

.PHONY: workers
workers: $(foreach config,$(WORKERS),$(call worker_folder,$(config))/worker)
	@:
