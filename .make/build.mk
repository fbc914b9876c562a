# The whole build, run from the top of the checkout by ./Makefile and by the simulator.

MAKEFLAGS += --no-builtin-rules
.SECONDARY:

include .make/quote.mk
include .make/common.mk
include name/library.mk
include catcache_sim/worker.mk

# The simulator asks for workers before each run, and should not wait for the rest to be read.
ifneq ($(MAKECMDGOALS),workers)
include catcache_sim/driver.mk
include .make/install.mk
include .make/lint.mk
include tests/tests.mk
endif

-include $(wildcard $(OBJECTS:.o=.d))
