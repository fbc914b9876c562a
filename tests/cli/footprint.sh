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
    close_to "a backend on $schema" 0.1 "$work/$schema.json" '[.[0].backend_cache_bytes]' "[.\"18.6 at 64\".$schema.backend]"
    close_to "the heaps of $schema" 0.02 "$work/$schema.json" '[.[0].catalog_heap_bytes]' "[.\"18.6 at 64\".$schema.heap]"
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
