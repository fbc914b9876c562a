# The module that a server loads. `catcache_sim record` builds it by itself; to install it instead:
#   make -C catcache_sim/recorder PG_CONFIG=/path/to/pg_config install

MODULE_big = catcache_recorder
OBJS = census.o events.o module.o output.o shadow.o watch.o
PG_CPPFLAGS = -I..
PG_CFLAGS = -Wno-declaration-after-statement -fno-semantic-interposition
SHLIB_LINK = -Wl,-Bsymbolic
PG_CONFIG ?= pg_config
PGXS := $(shell "$(PG_CONFIG)" --pgxs)
include $(PGXS)
