#!/usr/bin/env bash
# shellcheck disable=SC2016 # the variables in quotes are jq's
# Every table and hash reproduces the recordings, and the known shapes of the 2021 debate.
. tests/harness.sh

configs=(64 64+strlen+trimkey 64+full+O3 64+dynahash 64+dynahash+divide 64+simplehash+rotxor 64+generichash+stepmix 64+map+fast 64+flat+fast 64+varlen 512+map+varlen)
says 0 "workers/64+map+fast" sim build "${configs[@]}"
for trace in catcache_sim/input/data/*.trace.gz tests/data/*.trace*; do
    recorded=$(gzip -cdf "$trace" | awk -F'\t' '$1 == "search" { n[$3]++; all++ }
        END { print all, n["hit"], n["negative_hit"], n["load"], n["negative_load"], 0 }')
    for config in "${configs[@]}"; do
        same "$trace on $config" "$recorded" "$(sim replay "$trace" --config "$config" --format json |
            jq -r '[.searches, .hits, .negative_hits, .loads, .negative_loads, .mismatches] | join(" ")')"
    done
done

trace=tests/data/pgbench-select.trace
sed '3s/\thit\t/\tload\t/' $trace >"$work/outcome.trace"
says 1 "line 3: AUTHNAME outcome recorded as load, simulated as hit" sim replay "$work/outcome.trace"
sed '2s/dc6e191c/00000001/' $trace >"$work/hash.trace"
says 1 "line 2: AUTHNAME hash recorded as 00000001, simulated as dc6e191c" sim replay "$work/hash.trace"
{ sed -n 1,2p $trace && printf 'reset\t-\t-\t0\t1\n' && sed -n 2p $trace; } >"$work/reset.trace"
says 0 "no mismatch" sim replay "$work/reset.trace"
sed 's/$/\r/' $trace | iconv -t UTF-16 >"$work/windows.trace"
says 0 "no mismatch" sim replay "$work/windows.trace"
head -c 5000 tests/data/pg_dump-partitions.trace.gz >"$work/cut.gz"
says 2 "damaged or cut short" sim replay "$work/cut.gz"

for config in 64+simplehash+rotxor 64+generichash+stepmix; do
    succeeds "$config prints the familiar line" grep -qE \
        '^size: 4096, members: 2032, filled: 0\.496094, total chain: [0-9]+, max chain: [0-9]+, avg chain: 0\.[0-9]{6}, total_collisions: [0-9]+, max_collisions: [0-9]+, avg_collisions: 0\.[0-9]{6}$' \
        <(sim run "$config" --workload recovery --stats)
done
recorded_misses() { gzip -cd "$1" | awk -F'\t' '$1 == "search" || $1 == "list" { all++; loads += $3 ~ /load/ } END { printf "%.0f\n", loads / all * 1e6 }'; }
same "each pass through a recording misses where the backend did" \
    "$(recorded_misses catcache_sim/input/data/pgbench-tpcb.trace.gz; recorded_misses catcache_sim/input/data/pgbench-init.trace.gz)" \
    "$(sim run 64 --workload pgbench --workload pgbench-init --format json | jq '.workloads[] | .misses / .searches * 1e6 | round')"
says 0 "members: 232," sim run 64 --workload recovery --partitions 100 --stats
says 0 "changes the work of lookup: 9." sim run 32 --workload lookup

mapfile -t workloads < <(sim list workloads | sed 's/^/--workload=/')
holds "all do the same work in every workload" '[.rounds[0].samples[].checksum] as $sums | (.arms | length) as $arms
    | [range(0; $sums | length; $arms) | $sums[.:. + $arms] | unique | length] | length == 21 and unique == [1]' \
    <(sim compare "${configs[@]}" "${workloads[@]}" --quick --rounds 1 --save /dev/null --format json 2>/dev/null)

holds "names of variable length take less room, and the same at any limit" 'map([.workloads[].cache_bytes]) | transpose | length == 4 and all(.[1] < .[0] and .[1] == .[2])' \
    <(for config in 64 64+varlen 512+varlen; do sim run $config --workload={lookup,pgbench,wide,ddl} --format json; done | jq -s .)

# A compiler may make two of one: clang adds a faster division for small numbers.
divides() {
    objdump -d "$BUILD/workers/$1/worker" | awk '/<smgr_table_enter>:/, /^$/' >"$work/code"
    [ -s "$work/code" ] && if grep -qE '\s[isu]?div' "$work/code"; then echo yes; else echo no; fi
}
same "divide divides, and direct does not" "yes no" "$(divides 64+dynahash+divide) $(divides 64+dynahash)"
