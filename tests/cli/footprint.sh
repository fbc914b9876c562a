#!/usr/bin/env bash
# shellcheck disable=SC2016 # the variables in quotes are jq's
# footprint, against real servers and against the allocator's known steps.
. tests/harness.sh

data=tests/data/footprint
sim footprint --builtin --format json >"$work/empty.json"
for schema in keys plain; do
    sim footprint --catalog $data/$schema.csv.gz --format json >"$work/$schema.json"
done

# close_to DESCRIPTION TOLERANCE FILE OURS MEASURED [SLACK IN BYTES]: two lists of numbers, from two jq filters.
close_to() {
    same "$1" "within $2" "$(jq -r --argjson tolerance "$2" --argjson slack "${6:-0}" --slurpfile measured $data/measured.json "
        def growth: .[0] as \$first | .[1:] | map(. - \$first);
        [(.sizes[1:] | $4), (\$measured[0] | $5)] | transpose
        | if all((.[0] - .[1] | fabs) < ([.[1] * \$tolerance, \$slack] | max)) then \"within \(\$tolerance)\" else tojson end" "$3")"
}
for schema in keys plain; do
    close_to "a backend on $schema, with much assumed" 0.095 "$work/$schema.json" '[.[0].backend_cache_bytes]' "[.\"18.6 at 64\".$schema.backend]"
    close_to "the heaps of $schema" 0.003 "$work/$schema.json" '[.[0].catalog_heap_bytes]' "[.\"18.6 at 64\".$schema.heap]"
done

# The total of an empty backend at 64 is a constant of the model, so only its growth is a test.
sizes='."18.3 at 64, 128, 256 and 512"'
close_to "an empty backend's growth" 0.05 "$work/empty.json" 'map(.backend_cache_bytes) | growth' "$sizes.empty.backend | growth"
close_to "an empty database's heaps" 0.02 "$work/empty.json" 'map(.catalog_heap_bytes)' "$sizes.empty.heap"
close_to "the growth that 400 tables add" 0.05 "$work/plain.json" 'map(.catcache_bytes + .relcache_bytes) | growth' \
    "$sizes | [.[\"plain, after the same\", \"empty, after the queries that list the tables\"].backend] | transpose | map(.[0] - .[1]) | growth" 32768
holds "entries cost what was measured" '[.sizes[].steps[:3] | map(.bytes)] | transpose
    == [[264, 520, 520, 520, 1032], [264, 264, 520, 520, 1032], [520, 520, 520, 520, 1032]]' "$work/empty.json"

of_tables() { seq -f "$1" 1000 | sed "1i name,extra_bytes" | sim footprint --format json "${@:2}"; }
holds "privileges cost a step at 256 only" '[.[].sizes | map(.catcache_bytes)] | transpose | map(.[1] - .[0]) == [512000, 0, 0, 1024000, 0]' \
    <({ of_tables t%g, && of_tables t%g,69; } | jq -s .)
holds "the share and the connections scale it" '.[0].sizes[2] as $all | .[1].sizes[2]
    | .catcache_bytes * 4 == $all.catcache_bytes and .all_backends_cache_bytes == 300 * .backend_cache_bytes' \
    <({ of_tables t%g, && of_tables t%g, --touched 25 --connections 300; } | jq -s .)
says 0 "No columns are listed, so each table or view has 10 (3)" sim footprint --catalog <(printf 'a\nb\nc\n')
says 0 'An index without a "columns" value has one column (4)' sim footprint --catalog tests/data/migration.csv
says 0 "<table>" sim footprint --builtin --format html
says 0 "| size | backend |" sim footprint --builtin --format markdown

# Databases at work: each bound is the error that docs/figures.md gives, and little more.
# like_backend SCENARIO SESSION BOUND_ON_TOTAL BOUND_ON_GROWTH INPUT...
like_backend() {
    local measured
    measured=$(grep "^$1,$2," $data/backends.csv | cut -d, -f4 | paste -sd,)
    sim footprint "${@:5}" --format json >"$work/$1-$2.json"
    holds "$1, $2" "[$measured] as \$real | [.sizes[1:], \$real] | transpose | length == 4 and all(
        (.[0].backend_cache_bytes / .[1] - 1 | fabs) < $3 and
        (.[0].backend_cache_growth_bytes - (.[1] - \$real[0]) | fabs) <= (.[1] - \$real[0]) * $4)" \
        "$work/$1-$2.json"
    holds "$1, $2: allocated" ".sizes[1].backend_allocated_bytes / $(grep "^$1,$2,64," $data/backends.csv | cut -d, -f5) - 1 | fabs < 0.02" "$work/$1-$2.json"
}
like_backend unanalysed read 0.006 0.045 $data/unanalysed.csv.gz
like_backend analysed read 0.007 0.05 $data/analysed.csv.gz
like_backend matviews read 0.015 0.06 $data/matviews.csv.gz
like_backend partitions read 0.01 0.015 $data/partitions.csv.gz
like_backend tenants read 0.007 0.012 $data/tenants.csv.gz
like_backend tenants work 0.002 0.003 --trace $data/tenants-work.trace.gz
like_backend misses work 0.001 0.002 --trace $data/misses-work.trace.gz
# That backend's only child contexts are those of the catalogs' indexes, and they took 135 KiB.
says 0 "64 8.53 MiB 228 KiB 133 KiB 1.94 KiB" sim footprint --trace $data/misses-work.trace.gz
says 0 "no table is analysed. The total is then too low" sim footprint $data/plain.csv.gz
says 0 "500 views" sim footprint $data/tenants.csv.gz
fits_terminal "the report" sim footprint $data/tenants.csv.gz --connections 262143

# Descriptors of 10 and of 20 columns take 2,056 and 4,104 bytes at 64.
holds "dropped columns stay in the descriptor" 'map(.sizes[1].relcache_bytes) | .[1] - .[0] == 2048' \
    <(for dropped in 0 10; do printf 'name,dropped_columns,definition_bytes\nt,%s,\n' $dropped | sim footprint --format json; done | jq -s .)
says 2 "tree_bytes must be a whole number" sim footprint <(printf 'name,tree_bytes\nt,-1\n')

# A negative entry with a name takes 208 bytes at 64 and 656 at 512. With a name of 5 bytes, 152.
role() { printf 'search\tAUTHNAME\tnegative_load\t%s\t0\tnone%s\n' "$1" "$1"; }
catcache_after() { { echo '# catcache-trace 1 namedatalen=64' && printf '%s\n' "$@"; } | sim footprint --trace - --format json | jq -c '[.sizes[1, 4], .variable_length | .catcache_bytes]'; }
same "two failed lookups" "[416,1312,304]" "$(catcache_after "$(role 1)" "$(role 2)")"
same "an invalidation takes one" "[208,656,152]" "$(catcache_after "$(role 1)" "$(role 2)" $'invalidate\tAUTHNAME\t-\t1\t1')"
same "a reset takes those before it" "[208,656,152]" "$(catcache_after "$(role 1)" "$(role 2)" $'reset\t-\t-\t0\t2' "$(role 1)")"
list=$'list\tPROCNAMEARGSNSP\tload\t7\t0\tnone1'
same "an empty list has its key" "[208,656,152]" "$(catcache_after "$list")"
same "and any invalidation of its cache takes it" "[0,0,0]" "$(catcache_after "$list" $'invalidate\tPROCNAMEARGSNSP\t-\t1\t0')"

mkdir "$work/traces"
cp $data/*.trace.gz tests/data/pgbench-select.trace "$work/traces"
holds "of several, the median and the largest" '.backends == 3 and (.catalog | test("misses")) and (.largest.catalog | test("tenants"))' \
    <(sim footprint --trace "$work/traces" --format json)
says 0 "has no census of the relation cache" sim footprint --trace tests/data/pgbench-select.trace
says 2 "--trace takes no catalog" sim footprint --trace "$work/traces" --builtin

holds "variable lengths save memory and disk on short names" '.variable_length | .backend_cache_growth_bytes < 0 and .catalog_heap_growth_bytes < 0' "$work/tenants-read.json"
holds "but not on long ones" '(.variable_length | keys) == (.sizes[0] | keys) and .variable_length.catcache_bytes > .sizes[1].catcache_bytes' \
    <(seq -f "%0300g" 100 | sed '1i name' | sim footprint --format json)

says 0 "WARNING: 1 statement was not understood, so tables and other objects may be missing" sim footprint tests/sql/cases/execute_in_loop.sql
holds "JSON counts such statements" '.unread == 1' <(sim footprint tests/sql/cases/execute_in_loop.sql --format json 2>/dev/null)
