# Settings and helpers that all parts of the build share. V=1 shows the commands.

BUILD := build
CFLAGS ?= -O2 -g
GPERF ?= gperf
PKG_CONFIG ?= pkg-config

# $(call library_constant,X) is the value of PGNAME_X in the library's header.
library_constant = $(shell sed -n 's/^.define PGNAME_$(1) "*\([^"]*\)"*$$/\1/p' name/pgname/unsized.h)
VERSION := $(call library_constant,VERSION)
SMALLEST_SIZE := $(call library_constant,SMALLEST_DATALEN)
LARGEST_SIZE := $(call library_constant,LARGEST_DATALEN)
NAMEDATALEN ?= $(call library_constant,DEFAULT_DATALEN)
STANDARD_SIZES := 32 64 128 256 512
COMPILER_VERSION := $(shell $(CC) --version 2>/dev/null | head -n 1)
BASE_FLAGS := -std=c11 -Wall -Wextra -Iname
SIMULATOR_FLAGS := $(BASE_FLAGS) -D_GNU_SOURCE -Icatcache_sim

size_is_valid := $(shell n=$(call quote,$(NAMEDATALEN)); case $$n in (''|0*|*[!0-9]*|?????*) ;; \
	(*) test $$n -ge $(SMALLEST_SIZE) -a $$n -le $(LARGEST_SIZE) && echo yes;; esac)
ifneq ($(size_is_valid),yes)
$(error NAMEDATALEN must be a whole number from $(SMALLEST_SIZE) to $(LARGEST_SIZE), not "$(NAMEDATALEN)")
endif

# Progress goes to standard error, so that `make compare ARGS=--format=json > file` is clean.
quietly = $(if $(V),,@)$(if $(wildcard $(@D)/.),,mkdir -p $(@D) &&)
announce = $(if $(V),,@)echo "built $@" >&2

# Recipes write to $(unfinished) and then $(finish). A build that is killed leaves no half-made
# target, and two builds at once never write to one file.
unfinished = $@.$$$$.unfinished
finish = mv -f $(unfinished) $@

# $(call compile,compiler and flags) makes an object, and the list of headers that it depends on.
compile = $(1) -MMD -MP -MT $@ -MF $(unfinished).d -c $< -o $(unfinished) && \
	mv -f $(unfinished).d $(@:.o=.d) && $(finish)
archive = $(AR) rcs $(unfinished) $^ && $(finish)

# $(call stamp,text) in a recipe rewrites the target only if its text has changed, so that whatever
# depends on it is rebuilt exactly when its flags or sources are different.
stamp = @test "$$(cat $@ 2>/dev/null)" = $(call quote,$(1)) || \
	{ mkdir -p $(@D) && printf '%s\n' $(call quote,$(1)) > $(unfinished) && $(finish); }

# $(call objects_in,folder,sources)
objects_in = $(patsubst %.c,$(1)/%.o,$(2))

# $(eval $(call compile_rules,folder,flags variable,sources)) compiles any source into the folder.
define compile_rules
$(1)/flags: FORCE
	$$(call stamp,$$(CC) $$($(2)) $$(LDFLAGS) # $$(COMPILER_VERSION) $(3))
$(1)/%.o: %.c $(1)/flags
	$$(quietly) $$(call compile,$$(CC) $$($(2)) $$(OBJECT_FLAGS))
OBJECTS += $(call objects_in,$(1),$(3))
endef

# $(call require,pkg-config modules) stops a recipe with advice if they are missing.
require = @$(PKG_CONFIG) --exists $(1) 2>/dev/null || \
	{ echo "Some of these libraries are missing: $(1). Run 'make $(or $(2),setup)'." >&2; exit 2; }

.PHONY: FORCE
FORCE:
