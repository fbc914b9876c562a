# The checks that need more than `make setup` installs, or more time than `make check` takes.

again = $(MAKE) --no-print-directory -f .make/build.mk
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
export LSAN_OPTIONS := suppressions=$(CURDIR)/tests/sanitizers/leaks.txt:print_suppressions=0

.PHONY: check-mutants check-sanitizers check-portable check-install check-without-sql fuzz fuzz-runs validate
check-sanitizers: simulator $(BUILD)/single/pgname.c
	+@SANITIZED=yes $(again) check BUILD=$(BUILD)/sanitized NAMEDATALEN=64 NAMEDATALEN_GIVEN=yes CFLAGS='-O1 -g1 $(SANITIZE)'
	+@$(again) $(foreach size,41 512,run-unit/$(size)/library run-unit/$(size)/model) BUILD=$(BUILD)/sanitized \
		CHECKED_SIZES='41 512' CFLAGS='-O1 -g1 $(SANITIZE)'
	@tests/sanitizers/run.sh

# Cross builds have no Check, so they get the stand-in of tests/portable. The single-file form of
# the library is what they compile, which tests that form too.
CROSS_TARGETS := aarch64-linux-gnu s390x-linux-gnu arm-linux-gnueabihf
WITH_PLAIN_MEMSET := -Wl,--wrap=memset tests/portable/plain_memset.c
portable_compiler = $(if $(filter native,$(1)),$(CC),$(1)-gcc)
$(BUILD)/portable/%: $(BUILD)/single/pgname.c $(wildcard tests/unit/*.[ch] tests/unit/library/* tests/portable/*.[ch])
	$(quietly) $(call portable_compiler,$(*D)) $(SIMULATOR_FLAGS) -O2 -static -Itests/portable \
		$(if $(filter aarch64%,$(*D)),$(WITH_PLAIN_MEMSET)) \
		-DPGNAME_DATALEN=$(*F) -DEXPECTED_DATALEN=$(*F) $(LIBRARY_TESTS) $(SHARED_SOURCES) $< -o $(unfinished) && $(finish)

run-suite/portable/musl: $(BUILD)/portable/musl/64
check-portable: run-suite/portable/musl run-suite/portable/macos $(foreach target,native $(CROSS_TARGETS),$(foreach size,41 64 512,$(BUILD)/portable/$(target)/$(size)))
	@tests/portable/run.sh
	+@$(again) check-size BUILD=$(BUILD)/clang CC=clang CFLAGS=-O2 CHECKED_SIZES='41 64 512'

check-mutants:
	@tests/mutants/run.sh $(ARGS)

check-install:
	@tests/install/run.sh

check-without-sql: simulator
	@tests/without_sql.sh

FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_LIMIT = $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS),-runs=$(if $(filter schema,$*),3000,30000) -seed=1)
fuzz: simulator
	@tests/fuzz/shapes.sh
	+@$(again) fuzz-runs BUILD=$(BUILD)/fuzz CC=clang NAMEDATALEN=100 CFLAGS='-O1 -g1 $(SANITIZE) -fsanitize=fuzzer-no-link'
fuzz-runs: $(FUZZERS:%=run-fuzzer/%)
$(BUILD)/fuzzers/%: tests/fuzz/%.c $(wildcard tests/fuzz/support/*) $(DRIVER_ARCHIVE) $(call static_library,$(NAMEDATALEN))
	$(quietly) $(CC) $(TEST_FLAGS) -DPGNAME_DATALEN=$(NAMEDATALEN) -fsanitize=fuzzer \
		-Wl,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free,--wrap=csv_init $(filter-out %.h,$^) $(DRIVER_LIBS) -o $(unfinished) && $(finish)
run-fuzzer/%: $(BUILD)/fuzzers/% FORCE
	@tests/fuzz/run.sh $< $(FUZZ_LIMIT)

# All that CI runs after `make check`, side by side and with the longest first.
SLOW_CHECKS := check-install check-mutants check-sanitizers check-postgres lint check-portable fuzz check-odd-sizes check-without-sql
.PHONY: slow-checks check-odd-sizes
slow-checks: $(SLOW_CHECKS:%=apart/%)
apart/%: simulator single-file FORCE
	+@$(again) $*

check-odd-sizes:
	+@for size in 16 41 4096; do $(again) check-size NAMEDATALEN=$$size NAMEDATALEN_GIVEN=yes || exit; done

validate: simulator
	@tests/validate.sh $(ARGS)
