# Linters. A source that is compiled in several ways is checked in one of them.

C_FILES := $(shell find name catcache_sim tests docs -name '*.[ch]' -o -name '*.[ch]pp')
SCRIPTS := $(shell find name catcache_sim tests .make -name '*.sh' -o -name '*.bash') .ci/run
PRODUCT_SOURCES := $(filter name/%.c catcache_sim/%.c,$(C_FILES))
STRICT := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror

lint_flags = $(SIMULATOR_FLAGS) $(driver_includes) $(CHECK_FLAGS) -isystem $(BUILD)/generated -Itests/unit \
	-isystem $(shell $(PG_CONFIG) --includedir-server) -DWORKER_CONFIG='"64"' -DUNIT_SUITE='"lint"' \
	-DPART='"lint"' -DEXPECTED_DATALEN=64 -DTABLE_KIND_HEADER='"model/keys/catalog.h"' \
	-DSMGR_HASH_HEADER='"model/smgr_hashes/hashbytes.h"'

.PHONY: lint format lint-format lint-scripts
lint: lint-format lint-scripts $(addprefix tidy/,$(filter %.c %.cpp,$(C_FILES))) \
		$(foreach size,16 41 64 4096,warnings/gcc/$(size) warnings/clang/$(size))
	@echo "lint: clean"

format:
	clang-format -i $(C_FILES)
lint-format:
	@clang-format --dry-run --Werror $(C_FILES)
lint-scripts:
	@shellcheck --external-sources $(SCRIPTS)
	@.make/check_includes.sh

tidy = output=$$(clang-tidy --quiet $(1) -- $(2) 2>&1) || { echo "$$output" | grep -av 'warnings generated'; exit 1; }
tidy/%.c: $(KEYWORDS) FORCE
	@$(call tidy,$*.c,$(lint_flags))
tidy/%.cpp: FORCE
	@$(call tidy,$*.cpp,$(filter-out -march=native -Wno-maybe-uninitialized,$(BENCH_FLAGS)))

# The stem is COMPILER/SIZE. The driver has no size, and the tables are also checked with binary keys.
warnings/%: $(KEYWORDS) FORCE
	@$(*D) $(lint_flags) $(STRICT) -fsyntax-only -DPGNAME_DATALEN=$(*F) \
		$(if $(filter 64,$(*F)),$(PRODUCT_SOURCES),$(filter-out $(DRIVER_SOURCES),$(PRODUCT_SOURCES)))
	@$(*D) $(subst keys/catalog.h,keys/smgr.h,$(lint_flags)) $(STRICT) -fsyntax-only catcache_sim/model/tables/*.c
