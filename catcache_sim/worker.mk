# A worker for each configuration in WORKERS, in $(BUILD)/workers/CONFIG.
# $(eval $(call worker_rules,CONFIG)) makes another configuration buildable.
#
# Make never reads a part's file. The driver does, and sets AXES, PARTS, DEFAULT_PARTS and part.NAME.*:
# see compare/workers/parts.c.

OBJCOPY ?= objcopy
TABLE_KINDS := catalog smgr buffer lock
# Configurations share their objects as far as they can. Only parts with flags, and eviction, can
# change these two groups, and the first has no size either.
UNSIZED_SOURCES := $(wildcard $(addprefix catcache_sim/,support/*.c layout/*.c catalog/kinds.c))
OWN_SOURCES := catcache_sim/worker/main.c catcache_sim/worker/workloads/recovery.c
SIZED_SOURCES := $(filter-out $(OWN_SOURCES),$(wildcard $(addprefix catcache_sim/,model/*.c model/keys/*.c worker/*.c worker/workloads/*.c)))

config_words = $(subst +, ,$(1))
config_size = $(firstword $(call config_words,$(1)))
worker_folder = $(BUILD)/workers/$(1)
joined_by_plus = $(subst $() ,+,$(strip $(1)))

# A configuration's parts, in the order of their axes. Those that it names replace the defaults.
named_parts = $(wordlist 2,99,$(call config_words,$(1)))
usable_defaults = $(foreach part,$(DEFAULT_PARTS),$(if $(filter-out $(call named_parts,$(1)),$(part.$(part).needs)),,$(part)))
parts_of_axis = $(foreach part,$(2),$(if $(filter $(1),$(part.$(part).axis)),$(part)))
part_at = $(lastword $(call parts_of_axis,$(2),$(call usable_defaults,$(1)) $(call named_parts,$(1))))
source_at = $(part.$(call part_at,$(1),$(2)).source)
parts_with = $(foreach part,$(foreach axis,$(AXES),$(call part_at,$(1),$(axis))),$(if $(part.$(part).$(2)),$(part)))
flags_of = $(strip $(foreach part,$(1),$(part.$(part).flags)))

# $(call string_macro,NAME,text) defines a C string.
string_macro = -D$(1)=$(call quote,"$(subst ",\",$(subst \,\\,$(2)))")
header_macro = $(if $(2),$(call string_macro,$(1),$(2:catcache_sim/%=%)))

# $(call timed_flags,MODEL or LIBRARY,parts) is how all code that is timed is compiled. A worker
# keeps no debugging information, so none is made. Only a part may change its level from -O2.
users_flags = $(strip -O2 $(filter-out -O% -g -g1 -g2 -g3,$(CPPFLAGS) $(CFLAGS)))
timed_flags = -ffunction-sections $(users_flags) $(call flags_of,$(2)) -include catcache_sim/worker/build_facts.h \
	$(call string_macro,$(1)_FLAGS,$(users_flags) |parts| $(call flags_of,$(2)))

# Such as O2+varlen.
model_variant = $(call joined_by_plus,$(call parts_with,$(1),flags) $(if $(call source_at,$(1),eviction),$(call part_at,$(1),eviction)))
worker_library = $(call config_size,$(1))+$(or $(call joined_by_plus,$(call parts_with,$(1),changes_all_code)),plain)
sized_folder = $(BUILD)/shared/$(call config_size,$(1))-$(call model_variant,$(1))

# $(eval $(call table_rule,CONFIG,kind of key,source)). The object is named for all that goes into it.
table_object = $(call sized_folder,$(1))/$(3)/$(2)$(if $(filter smgr,$(2)),/$(call source_at,$(1),smgr_hash)).o
define table_rule
ifeq ($(filter $(table_object),$(OBJECTS)),)
$(table_object): $(3) $(call sized_folder,$(1))/flags
	$$(quietly) $$(call compile,$$(CC) $$($(call sized_folder,$(1)).flags) -DTABLE_KIND_HEADER='"model/keys/$(2).h"' \
		$(if $(filter smgr,$(2)),$$($(1).smgr_hash_flag)) $(if $(filter-out operator,$(2)),-DAXIS_AND_SOURCE='"table $$<"'))
OBJECTS += $(table_object)
endif
$(1).objects += $(table_object)
endef

# $(eval $(call shared_rules,CONFIG,folder,sources,more flags))
define shared_rules
ifndef $(2).flags
$(2).flags = $$(SIMULATOR_FLAGS) $(4) $$($(1).model_flags)
$(call compile_rules,$(2),$(2).flags,$(3))
endif
$(1).objects += $(call objects_in,$(2),$(3))
endef

define configured_worker_rules
$(1).model_flags = $$(call timed_flags,MODEL,$(call parts_with,$(1),flags)) \
	$$(call header_macro,EVICTION_HEADER,$(call source_at,$(1),eviction))
$(1).smgr_hash_flag = $$(call header_macro,SMGR_HASH_HEADER,$(call source_at,$(1),smgr_hash))
$(1).flags = $$(SIMULATOR_FLAGS) -DPGNAME_DATALEN=$(call config_size,$(1)) -DWORKER_CONFIG='"$(1)"' \
	$$($(1).smgr_hash_flag) $$($(1).model_flags)
$(1).objects := $(call objects_in,$(2),$(OWN_SOURCES) $(call source_at,$(1),name_hash))
$(call compile_rules,$(2),$(1).flags,$(OWN_SOURCES) $(call source_at,$(1),name_hash))
$(call objects_in,$(2),$(call source_at,$(1),name_hash)): private OBJECT_FLAGS = -DAXIS_AND_SOURCE='"name_hash $$<"'
$(call shared_rules,$(1),$(BUILD)/shared/unsized-$(call model_variant,$(1)),$(UNSIZED_SOURCES))
$(call shared_rules,$(1),$(call sized_folder,$(1)),$(SIZED_SOURCES),-DPGNAME_DATALEN=$(call config_size,$(1)))
$$(foreach kind,$(TABLE_KINDS),$$(eval $$(call table_rule,$(1),$$(kind),$(call source_at,$(1),table))))
$$(eval $$(call table_rule,$(1),operator,catcache_sim/model/tables/dynahash.c))

# The driver links this object anew for each sample, with its functions in another order.
$(2)/worker.o: $$($(1).objects) $(2)/objects $(call static_library,$(call worker_library,$(1)))
	$$(quietly) $$(CC) -r -nostdlib -Wl,-S $$(filter %.o %.a,$$^) -o $$(unfinished) && $$(finish)
$(2)/objects: FORCE
	$$(call stamp,$$($(1).objects) $(call worker_library,$(1)))

# The same with no symbol of its own left to clash, so that one program can hold it many times.
$(2)/worker_copy.o: $(2)/worker.o
	$$(quietly) $$(OBJCOPY) --wildcard --localize-symbol='*' --strip-unneeded \
		$(foreach section,build_facts .eh_frame .gnu.lto_*,--remove-section='$(section)') $$< $$(unfinished) && $$(finish)

$(2)/worker: $(2)/worker.o $(2)/worker_copy.o
	$$(quietly) echo 'link =' $$(call quote,$$(CC) $$(filter-out -g -f%-map=%,$$(CFLAGS)) $$(LDFLAGS)) > $$(unfinished) && \
		mv -f $$(unfinished) $(2)/worker.info
	$$(quietly) $$(CC) $$(CFLAGS) $$(LDFLAGS) $$< -o $$(unfinished) && $$(finish)
endef

define worker_rules
ifndef $(1).objects
$(call worker_library,$(1)).library_flags = $$(call timed_flags,LIBRARY,$(call parts_with,$(1),changes_all_code))
$(call library_rules,$(call worker_library,$(1)),$(call worker_library,$(1)).library_flags)
$(call configured_worker_rules,$(1),$(call worker_folder,$(1)))
endif
endef

$(foreach config,$(WORKERS),$(eval $(call worker_rules,$(config))))

.PHONY: workers
workers: $(foreach config,$(WORKERS),$(call worker_folder,$(config))/worker)
	@:
