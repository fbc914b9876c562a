#!/usr/bin/env bash
# On musl. Debian has the driver's libraries only for glibc, so that is compiled and not linked.
# The library and a worker need only libc, and are run.
. tests/harness.sh

succeeds "the library's suites" "$BUILD/portable/musl/64"

# Those libraries' headers, without glibc's beside them.
mkdir "$work/include"
awk '$1 == "build" && $2 ~ /-dev$/ && $2 != "libc6-dev" { print $2 }' .make/packages.txt | xargs dpkg --listfiles |
    grep -E '^/usr/include/([^/]+/)?[^/]+\.h$' | xargs ln -s -t "$work/include"

mapfile -t sources < <(find catcache_sim -name '*.c' -not -path '*/worker/*' -not -path '*/model/*' -not -path '*/recorder/module/*')
succeeds "the driver compiles" musl-gcc -std=c11 -Wall -Wextra -Werror -fsyntax-only -D_GNU_SOURCE -DHAVE_PG_QUERY \
    -Iname -Icatcache_sim -isystem "$work/include" "${sources[@]}"

# The driver has make build its workers with the settings in this file.
mkdir -p "$BUILD/musl/bin" && cp "$simulator" "$BUILD/musl/bin"
succeeds "the settings for musl" fresh_make -f .make/build.mk "$BUILD/musl/checkout" BUILD="$BUILD/musl" CC=musl-gcc
says 0 "no mismatch" "$BUILD/musl/bin/catcache_sim" replay tests/data/pgbench-init.trace
says 0 "ld-musl" readelf --program-headers "$BUILD/musl/workers/64/worker"
