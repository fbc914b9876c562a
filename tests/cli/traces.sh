#!/usr/bin/env bash
# Trace files of both formats, and comparing on them.
. tests/harness.sh

released=tests/data/pgbench-select.trace
sed -E '1s/$/ /; s/\t[0-9]+$/&  /' $released >"$work/spaces.trace"
same "spaces after a number change nothing" "$(sim replay $released --format json)" "$(sim replay "$work/spaces.trace" --format json)"

# The hashes are those of a server built at 128, so that a replay at 64 does not check them.
header() { echo "# catcache-trace $1 postgres=18.3 namedatalen=128 encoding=UTF8"; }
role() { printf 'search\tAUTHNAME\t%s\t0\t0\t%s\n' "$1" "$2"; }
ending() { printf 'end\tcpu_ns=%s\tfigure_of_the_future=1\n' "$1"; }
counts() { sim replay "$1" --config 64+fast --format json 2>/dev/null | jq -r '"\(.negative_loads) \(.negative_hits)"'; }

{ header 1 && role negative_load a && role negative_load 'a ' && role negative_load 'a\x20'; } >"$work/own.trace"
same "in format 1, a name keeps its own space and backslash" "3 0" "$(counts "$work/own.trace")"
{ header 2 && role negative_load 'a\x20' && role negative_load 'a ' && role negative_hit '\x61' && role negative_load '\e' && ending 1; } >"$work/escapes.trace"
same "in format 2, only an escaped space counts" "3 1" "$(counts "$work/escapes.trace")"
{ header 2 && role negative_load 'a\n'; } >"$work/bad.trace"
says 2 "bad.trace:2: key 1 has a backslash" sim replay "$work/bad.trace"
{ header 2 && role negative_load a; } >"$work/cut.trace"
says 0 "cut.trace is incomplete" sim replay "$work/cut.trace" --config 64+fast
{ header 2 && role negative_load a && ending $'1\tmissed=2'; } >"$work/missed.trace"
says 0 "missed.trace: the recorder missed 2 loads" sim replay "$work/missed.trace" --config 64+fast
cat "$work/escapes.trace" "$work/escapes.trace" >"$work/two.trace"
says 2 "more follows the end of the trace" sim replay "$work/two.trace"
header 3 >"$work/later.trace"
says 2 "has format 3, and this version reads up to 2" sim replay "$work/later.trace"

{ header 1 && seq -f $'search\tAUTHNAME\tnegative_load\t0\t0\tr%g' 101 && printf 'invalidate\tAUTHNAME\t-\t0\t101\n'; } >"$work/one_hash.trace"
says 2 "line 103 of the trace invalidates a hash that over 100 keys have" sim replay "$work/one_hash.trace" --config 64+fast

mkdir "$work/traces" "$work/empty"
says 2 "holds no *.trace" sim compare 64 128 --trace "$work/empty"
cp $released "$work/traces/short.TRACE"
{
    header 2
    awk 'BEGIN { for (i = 0; i < 1000000; i++) printf "search\tAUTHNAME\t%s\t0\t0\trole_%d\n", i < 5000 ? "negative_load" : "negative_hit", i % 5000 }'
    ending 2000000000
} >"$work/traces/long.trace"
compared() { sim compare 64 512 "$@" --quick --rounds 1 --save "$work/saved.json" >"$work/report.txt" 2>/dev/null; }
compared --trace "$work/traces/long.trace" --trace "$work/traces/short.TRACE"
holds "each file is a workload, with its backend's time if it says that" '[.workloads[] | [.name, .backend_ns_per_op]] == [["long.trace", 2000], ["short.TRACE", null]]' "$work/saved.json"
holds "every event of a long trace is timed, once" '.measurements[0] | [.searches, .misses, .table.members] == [1000000, 5000, 5000]' "$work/saved.json"
holds "a trace without a count of operators gets no estimate" '[.comparisons[].backend_percent] == [null, null]' "$work/saved.json"
says 0 "lacks a count of operators, descriptors and catalog rows; record it again" cat "$work/report.txt"
same "the report can be shown again" "$(cat "$work/report.txt")" "$(sim report "$work/saved.json")"

# backend BEFORE PHASE AFTER CPU_NS: so many hits by oid, new names, and hits again.
backend() {
    header 2
    awk -v before="$1" -v phase="$2" -v after="$3" 'BEGIN {
        for (i = 0; i < before + after; i++) {
            for (n = 0; i == before && n < phase; n++) printf "search\tAUTHNAME\tnegative_load\t0\t0\tr%d\n", n
            printf "search\tAMOID\t%s\t0\t60\t403\n", i == 0 ? "load" : "hit"
        } }'
    [ -z "${4:-}" ] || printf 'end\tcpu_ns=%s\tstatements=10\toperators=%s\tyardstick_ns=20000\n' "$4" "$2"
}
# A round may time all of the work several times, but never one part of it more often than another.
# shellcheck disable=SC2016 # the variable is jq's
misses_in_events='.workloads[0].events as $events | .measurements[1] | [$events, .misses * $events / .searches]'
timed_share() { jq -c "$misses_in_events" "$work/saved.json"; }
for before in 0 250000 499999; do
    backend $before 700 $((500000 - before)) 1000 >"$work/phase.trace"
    compared --trace "$work/phase.trace"
    same "a small phase after $before events counts by its size" "[500700,701]" "$(timed_share)"
done

{
    header 2
    awk 'BEGIN { for (i = 0; i < 1000000; i++) {
        if (i % 1000 == 0 && i < 500000) printf "search\tAUTHNAME\tnegative_load\t0\t0\tr%d\n", i / 1000
        else if (i % 1000 == 0) printf "search\tAUTHNAME\tnegative_hit\t0\t0\tr%d\n", i / 1000 * 37 % 500
        else printf "search\tAMOID\t%s\t0\t60\t403\n", i == 1 ? "load" : "hit" } }'
} >"$work/far.trace"
compared --trace "$work/far.trace"
same "a slice finds what was loaded in slices that other layouts timed" "[1000000,501]" "$(timed_share)"

mkdir "$work/many"
for number in {100..199}; do backend 0 0 2000 1000000 >"$work/many/$number.trace"; done
backend 10 700 10 300000000 >"$work/many/150b.trace"
compared --trace "$work/many/"
same "one backend of many counts by its size, and each starts with empty caches" "[200720,801]" "$(timed_share)"
holds "a folder is one workload, with the figures of all its backends" '.workloads | length == 1 and (.[0] | .name == "many"
    and .backends == 101 and (.operators_per_op * .events | round) == 700 and (.statements_per_op * .events | round) == 1010)' "$work/saved.json"
holds "its memory is that of the median backend, and not of the largest" '.measurements[0].table.members == 1' "$work/saved.json"
says 0 "The time is that of all 101 backends" cat "$work/report.txt"
says 0 "No estimate for 512: an earlier recorder made the trace, so it lacks counts of descriptors" cat "$work/report.txt"
sed -i '$s/$/\tcold_columns=7\twritten_names=2\tstarting_ns=1000/' "$work"/many/*
compared --trace "$work/many/"
holds "its counts are summed too" '(.workloads[0] | [(.cold_columns_per_op, .written_names_per_op, .copied_names_per_op) * .events | round]) == [707, 202, 0]
    and .comparisons[0].backend_percent != null' "$work/saved.json"
backend 0 0 20000 >"$work/many/unfinished.trace"
compared --trace "$work/many"
says 0 "No estimate for 512: much of the recording lacks its backend's CPU time" cat "$work/report.txt"

mkdir "$work/pgbench"
backend 10 700 10 1000 >"$work/pgbench/1-setup.trace"
backend 0 0 2000 1000 >"$work/pgbench/2-client.trace"
holds "footprint leads with the backend that did the work" '(.catalog | test("client")) and (.largest.catalog | test("setup"))' \
    <(sim footprint --trace "$work/pgbench" --format json)
