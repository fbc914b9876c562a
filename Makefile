# The targets that people use. Each hands over to .make/build.mk, in parallel, and only once the
# target before it has finished: `make setup compare` must find what setup has just installed.

NAMEDATALEN_GIVEN := $(if $(filter undefined,$(origin NAMEDATALEN)),,yes)
NAMEDATALEN ?= 64
BUILD := build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
export NAMEDATALEN NAMEDATALEN_GIVEN

include .make/quote.mk

build = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) -f .make/build.mk
simulator = $(BUILD)/bin/catcache_sim
quote_each = $(foreach word,$(1),$(call quote,$(word)))

.NOTPARALLEL:
.PHONY: all setup setup-dev run compare lib single-file check check-size accept check-postgres check-sanitizers \
	check-mutants check-portable check-install fuzz bench validate lint format install-lib install uninstall dist \
	check-source check-recorder check-without-sql deb clean help

all: ## The library and worker at NAMEDATALEN (64), and build/bin/catcache_sim
	+@$(build) library simulator
	@$(simulator) build $(call quote,$(or $(CONFIG),$(NAMEDATALEN))) >/dev/null

setup: ## Install what building, compare and check need, if anything is missing
	@.make/setup.sh build

setup-dev: ## Install what all the other targets need as well
	@.make/setup.sh build dev

run: ## Time one configuration: NAMEDATALEN=N or CONFIG=C, and ARGS
	+@$(build) simulator
	@$(simulator) run $(call quote,$(or $(CONFIG),$(NAMEDATALEN))) $(ARGS)

compare: ## Compare configurations: STUDY=S or CONFIGS="C C...", and ARGS
	+@$(build) simulator
	@$(simulator) compare $(if $(STUDY),--study $(call quote,$(STUDY))) $(call quote_each,$(CONFIGS)) $(ARGS)

lib: ## Only the library, which needs just a C compiler and gperf
	+@$(build) library

single-file: ## The library as one header and one source file, in build/single/
check: ## Unit, regression and command-line suites, at NAMEDATALEN or else at all five sizes
check-size: ## The same without the command-line suites, which no size affects
accept: ## Take the regression suites' new output as expected
check-postgres: ## Compare with a private PostgreSQL server: PG_CONFIG picks which
check-recorder: ## The recorder's suites on several servers: PG_CONFIGS="P P..."
check-source: ## Build real servers from SOURCE, a tree or tarball of PostgreSQL, and compare them
check-sanitizers: ## The suites under ASan, UBSan, TSan and valgrind
check-mutants: ## Plant one-line faults in a copy, and require a test to catch each
check-portable: ## The library's suites with clang and, under qemu, on other CPUs
check-install: ## Install, embed, package, and build from a tarball and a clone
check-without-sql: ## Build the simulator as if libpg_query were missing, and try it
fuzz: ## Run each fuzzer briefly, or for FUZZ_SECONDS
bench: ## Time the library against its peers (ARGS: files of names), and the models against a server
validate: ## Measure compare's false alarms and its power; takes half an hour. ARGS=servers does so for real servers
lint: ## clang-format, clang-tidy, shellcheck and compiler warnings
format: ## Rewrite the sources with clang-format
install-lib: ## Install the library at NAMEDATALEN: PREFIX, DESTDIR
install: ## Install the five library sizes and the simulator
uninstall: ## Remove what install and install-lib put there
dist: ## A source tarball in build/
deb: ## A Debian package in build/

single-file check check-size accept check-postgres check-sanitizers check-mutants check-portable check-install \
check-source check-recorder check-without-sql fuzz bench validate lint format install-lib install uninstall dist deb:
	+@$(build) $@

clean: ## Remove everything built, but keep saved results
	@test ! -d $(call quote,$(BUILD)) || find $(call quote,$(BUILD))/ -mindepth 1 -maxdepth 1 ! -name results -exec rm -rf {} +

help: ## This list
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "%-17s %s\n", $$1, $$2 }'
