#!/usr/bin/env bash
# The driver as it is built where libpg_query is missing: all but SQL works, and SQL gets advice.
. tests/harness.sh

# The build finds this header before the system's, and so takes the library for absent.
mkdir "$work/include"
echo '#error libpg_query is not installed' >"$work/include/pg_query.h"
succeeds "it builds" fresh_make -f .make/build.mk simulator BUILD="$work/build" CPPFLAGS="-I$work/include" CFLAGS='-O0 -Werror'
without() { "$work/build/bin/catcache_sim" "$@"; }

catalog=tests/data/migration.csv
for command in audit export footprint; do
    same "$command is as in a full build" "$(sim $command $catalog --format json)" "$(without $command $catalog --format json)"
done
holds "a worker times the catalog's names" '.workloads[0].ns_per_op > 0' \
    <(without run 64 --workload lookup --catalog $catalog --format json 2>"$work/log")

mkdir "$work/migrations"
echo 'create table t (a int);' | tee "$work/migrations/1.sql" >"$work/schema.txt"
advice="is SQL, and this catcache_sim was built without libpg_query; install that"
says 2 "1.sql $advice" without audit "$work/migrations/1.sql"
says 2 "migrations $advice" without export "$work/migrations"
says 2 "schema.txt $advice" without footprint $catalog "$work/schema.txt"
