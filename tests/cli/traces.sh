#!/usr/bin/env bash
# Trace files of both formats, and comparing on them.
. tests/harness.sh

released=tests/data/pgbench-select.trace
sed 's/$/  /' $released >"$work/spaces.trace"
same "an editor's spaces change nothing" "$(sim replay $released --format json)" "$(sim replay "$work/spaces.trace" --format json)"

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
sim compare 64 512 --trace "$work/traces" --quick --save "$work/saved.json" >"$work/report.txt" 2>/dev/null
holds "each file is a workload, with its backend's time if it says that" '[.workloads[] | [.name, .backend_ns_per_op]] == [["long.trace", 2000], ["short.TRACE", null]]' "$work/saved.json"
holds "the windows of a long trace have the entries that were loaded before them" '.measurements[0] | .table.members == 5000 and .misses == 0' "$work/saved.json"
holds "a trace without a count of operators gets no estimate" '[.comparisons[].backend_percent] == [null, null]' "$work/saved.json"
says 0 "lacks a count of operators; record it again" cat "$work/report.txt"
sed -i '$d' "$work/traces/long.trace"
{ header 2 && role negative_load a && ending 3000000; } >"$work/traces/short.TRACE"
says 0 "estimates it for long.trace. config" sim compare 64 512 --trace "$work/traces" --quick --rounds 1 --save /dev/null
same "the report can be shown again" "$(cat "$work/report.txt")" "$(sim report "$work/saved.json")"
