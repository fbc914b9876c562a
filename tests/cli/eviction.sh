#!/usr/bin/env bash
# A bounded catcache.
. tests/harness.sh

added_misses() { sim replay "$@" --format json 2>/dev/null | jq -r '[.limits[].added_misses] | join(" ")'; }
reference() { awk -v limit="$2" -f tests/cli/lru.awk "$1"; }

# Without the caches that have lists, or keys of another kind, which the reference does not know.
for trace in tests/data/pgbench-init.trace tests/data/pg_dump-partitions.trace.gz; do
    gzip -cdf $trace | head -n 20000 | awk -F'\t' 'NR == FNR && $1 == "list" { listed[$2] } { line[NR] = $0; cache[NR] = $2 }
        END { for (i = 1; i <= NR; i++) if (!(cache[i] in listed) && cache[i] != "PROCNAMEARGSNSP") print line[i] }' >"$work/plain.trace"
    unbounded=$(reference "$work/plain.trace" 1e9)
    expected=$(for limit in 2000 8192 20480; do echo $(($(reference "$work/plain.trace" $limit) - unbounded)); done | xargs)
    same "$trace misses as in a plain LRU" "$expected 0" "$(added_misses "$work/plain.trace" --cache-limit 2000 8K,20k --cache-limit 1G)"
done

# Each row takes 264 bytes and the list 136, so 700 bytes hold the list and its two members, but no more.
line() { printf '%s\t' "${@:1:$#-1}" && echo "${*: -1}"; }
{
    echo "# catcache-trace 1 postgres=18.3 namedatalen=128"
    line member AMPROCNUM load 0 100 1 1 1 1 && line member AMPROCNUM load 0 100 1 1 1 2
    line list AMPROCNUM load 0 2 1 1 && line list AMPROCNUM hit 0 2 1 1
    line search AMOID load 0 100 403 && line list AMPROCNUM hit 0 2 1 1
} >"$work/list.trace"
same "a list goes with its oldest member, and one scan loads both again" "1 0" "$(added_misses "$work/list.trace" --cache-limit 700 1000 --config 64+fast)"

trace=tests/data/pgbench-tpcb.trace
says 0 "limit added misses hits price, estimated" sim replay $trace --cache-limit 8K 16K
same "the plot has a dot for each limit" 3 "$(sim replay $trace --cache-limit 16K 4K 8K --format svg | grep -c '<circle')"

sim compare 64 64+lru --cache-limit 8K --workload={lookup,pgbench,pgbench-init,wide,ddl} --quick --rounds 2 --seed 1 --save "$work/saved.json" >"$work/report.txt" 2>/dev/null
holds "the arms find the same rows, and only the bounded one misses more" '([.rounds[0].samples | _nwise(3) | map(.checksum) | unique | length] == [1, 1, 1, 1, 1])
    and [.measurements | _nwise(3) | .[1].misses_per_op > .[0].misses_per_op] == [true, true, true, true, false]
    and ([.measurements | _nwise(3) | .[1].cache_bytes < 50000] | all)' "$work/saved.json"
holds "the misses are priced for the whole recording" "(.comparisons[1].backend.misses / 100) * (.workloads[1] | .events * .backend_ns_per_op) / (2700 * .machine.yardstick_ns / 20500) | round
    == $(added_misses catcache_sim/input/data/pgbench-tpcb.trace.gz --cache-limit 8K)" "$work/saved.json"
# With these times, the 0.997 added misses of a search in wide cost at least half of 2700 ns each.
jq '.rounds[].samples[] |= (.ns_per_op = 100 | .operator_ns = 100)
    | .machine.yardstick_ns = 20500 | .workloads[1].backend_ns_per_op = 2470' "$work/saved.json" >"$work/even.json"
sim report "$work/even.json" >"$work/even.txt"
says 0 "64+lru's +25% is +25% for added misses" head -n 24 "$work/even.txt"
says 0 "leave out the misses that the limit of 8.00 KiB causes" head -n 24 "$work/even.txt"
says 1 "64+lru on wide is at least 12" sim report "$work/even.json" --fail-if-slower 1200
says 0 "64+lru on wide passes" sim report "$work/even.json" --fail-if-slower 1300
same "the report can be shown again" "$(cat "$work/report.txt")" "$(sim report "$work/saved.json")"
holds "run takes a limit too" '.workloads[0].misses > 0' <(sim run 64+lru --workload lookup --cache-limit 64K --format json)

says 2 "64+lru needs a --cache-limit" sim compare 64 64+lru
says 2 "needs a configuration that evicts, such as 64+lru" sim compare 64 128 --cache-limit 1M
for size in 0 1.5M 12X 1025G -1; do
    says 2 "--cache-limit must be a size" sim replay $trace --cache-limit="$size"
done
says 2 "replay takes one trace" sim replay $trace $trace
