#!/usr/bin/env bash
# footprint, against real builds with an empty database and against the allocator's known steps.
. tests/harness.sh

# Measured on PostgreSQL 18.3 at 64, 128, 256 and 512.
sim footprint --builtin --format json >"$work/empty.json"
close_to() {
    holds "$1 of an empty database" "[[.sizes[1:][].$1], $2] | .[0][0] as \$ours | .[1][0] as \$real | transpose
        | all(.[]; (.[0] / .[1] - 1 | fabs) < 0.02) and all(.[1:][]; ((.[0] - \$ours) / (.[1] - \$real) - 1 | fabs) < 0.05)" "$work/empty.json"
}
close_to backend_cache_bytes "[605928, 716304, 903864, 1325680]"
close_to catalog_heap_bytes "[1523712, 2031616, 3080192, 5316608]"
holds "entries cost what was measured" '[.sizes[].steps[:3] | map(.bytes)] | transpose
    == [[264, 520, 520, 520, 1032], [264, 264, 520, 520, 1032], [520, 520, 520, 520, 1032]]' "$work/empty.json"

of_tables() { seq -f "$1" 1000 | sed "1i name,extra_bytes" | sim footprint --format json "${@:2}"; }
holds "privileges cost a step at 256 only" '[.[].sizes | map(.catcache_bytes)] | transpose | map(.[1] - .[0]) == [512000, 0, 0, 1024000, 0]' \
    <({ of_tables t%g, && of_tables t%g,69; } | jq -s .)
# shellcheck disable=SC2016 # $all is jq's
holds "the share and the connections scale it" '.[0].sizes[2] as $all | .[1].sizes[2]
    | .catcache_bytes * 4 == $all.catcache_bytes and .all_backends_cache_bytes == 300 * .backend_cache_bytes' \
    <({ of_tables t%g, && of_tables t%g, --touched 25 --connections 300; } | jq -s .)
says 0 "No columns are listed, so each table or view has 10 (3)" sim footprint --catalog <(printf 'a\nb\nc\n')
says 0 'An index without a "columns" value has one column (4)' sim footprint --catalog tests/data/migration.csv
says 0 "<table>" sim footprint --builtin --format html
says 0 "| size | backend |" sim footprint --builtin --format markdown
