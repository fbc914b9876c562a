#!/usr/bin/env bash
# compare and report. No test here depends on how long anything takes.
. tests/harness.sh

results=$work/results.json
says 0 "raw samples saved in $results" sim compare 128 064 64+full --baseline 64 --workload lookup --workload ddl \
    --quick --seed 7 --save "$results" -o "$work/report.txt"
holds "it has the fixed fields, and names as typed" '.format == 1 and .partial == false
    and [.comparisons[] | .workload + " " + .config] == ["lookup 128", "lookup 64+full", "ddl 128", "ddl 64+full"]
    and all(.comparisons[]; .baseline == "64" and .low <= .ratio and .ratio <= .high
        and (.verdict | IN("faster", "slower", "equivalent", "inconclusive")))
    and (.controls | length) == 2' "$results"
holds "no layout is used twice" '.settings.fixed_layout_reason == "" and ([.rounds[].layout_seeds[]] | length == (unique | length))' "$results"
holds "the order is shuffled" '[.rounds[] | [.samples[:4][].position]] | all(sort == [0, 1, 2, 3]) and (unique | length) > 2' "$results"
holds "all arms did the same work" 'all(.rounds[]; [.samples[:4][].checksum] | unique | length == 1)' "$results"
same "report repeats the text" "$(cat "$work/report.txt")" "$(sim report "$results")"
fits_terminal "the report" sim report "$results" --stats
sim compare 128 64 64+full --baseline 64 --workload lookup --workload ddl --quick --seed 7 --rounds 1 \
    --save "$work/again.json" >/dev/null 2>&1
plan='.rounds[0] | [.data_seed, .layout_seeds, [.samples[].position]]'
same "a seed repeats the plan" "$(jq -c "$plan" "$results")" "$(jq -c "$plan" "$work/again.json")"
holds "one round gives no interval" 'all(.comparisons[]; .low == null and .verdict == "inconclusive" and .rounds_needed == 8)' "$work/again.json"
says 0 "A verdict takes at least 8 rounds, and this had 1." sim report "$work/again.json"

# A linker wrapper records where one function lands in each sample.
mkdir "$work/bin"
cat >"$work/bin/wrapper" <<END
#!/bin/sh
"\$@" || exit
for last; do :; done
nm "\$last" | grep ' catcache_search\$' >>"$work/addresses"
END
chmod +x "$work/bin/wrapper"
cp "$simulator" "$work/bin"
mkdir -p "$work/share/catcache_sim" "$work/libexec/catcache_sim/workers/64"
cp -r configs "$work/share/catcache_sim"
cp "$BUILD"/workers/64/worker* "$work/libexec/catcache_sim/workers/64"
sed -i "s|^link =|& $work/bin/wrapper|" "$work/libexec/catcache_sim/workers/64/worker.info"
"$work/bin/catcache_sim" compare 64 64 --workload ddl --quick --rounds 3 --seed 1 --save /dev/null >/dev/null 2>&1
succeeds "layouts move functions" test "$(sort -u "$work/addresses" | wc -l)" -ge 8

# Saved by the first release. Every later one must read all of it, and judge it as any other.
saved=tests/data/results-format-1.json
measured='del(.answer, .comparisons, .controls, .settings.interval) | walk(if type == "number" then . * 1e6 | round else . end)'
same "a released file opens whole" "$(jq -S "$measured" $saved)" "$(sim report $saved --format json | jq -S "$measured")"
# shellcheck disable=SC2016 # the variables are jq's
same "its ratio is the median of the means of pairs of rounds" \
    "$(jq '[.rounds[].samples | map(.ns_per_op | log) | .[1] - (.[0] + .[3]) / 2] | . as $d
        | [range(length) as $i | range($i; length) as $j | ($d[$i] + $d[$j]) / 2] | sort | (.[17] + .[18]) / 2 | exp * 1e6 | round' $saved)" \
    "$(sim report $saved --format json | jq '.comparisons[0].ratio * 1e6 | round')"
jq '.rounds[].samples |= (.[0].ns_per_op = 100 | .[1].ns_per_op = 150 | .[2].ns_per_op = 80 | .[3].ns_per_op = 100)' $saved >"$work/known.json"
says 0 "the largest slowdown is 512 on pgbench (50.0% more time) and the largest gain is 32 on pgbench (20.0% less time)" sim report "$work/known.json"
says 1 "512 on pgbench is at least 50.0% slower than 64, and the limit is 49%" sim report "$work/known.json" --fail-if-slower 49
says 0 "Against 64" sim report "$work/known.json" --fail-if-slower 51%
says 0 "2 equivalent within 60%" sim report "$work/known.json" --margin 60
says 0 "WARNING: On pgbench the baseline differed from itself" sim report <(jq '.rounds[].samples[3].ns_per_op = 110' "$work/known.json")
says 0 "| 512 | 150 | 1.500 | 1.500-1.500 | slower |" sim report "$work/known.json" --format markdown
says 0 "1,pgbench,512,candidate," sim report "$work/known.json" --format csv
same "the CSV has every sample" "$(jq '[.rounds[].samples[]] | length + 1' $saved)" "$(sim report $saved --format csv | wc -l)"
sim report $saved -o "$work/page.html"
same "the page has its plots and needs nothing else" "2 0" \
    "$(grep -c '<svg' "$work/page.html") $(grep -cE '<script|src=|href=|url\(' "$work/page.html")"
jq '.arms[1].config = "=<b>|\u001b[2J" | .workloads[0].name = "</svg><i>"' $saved >"$work/hostile.json"
for format in text markdown html svg; do
    lacks "$format keeps saved text as text" "$([ $format = text ] || echo '<b>|<i>|')"$'\e' \
        sim report "$work/hostile.json" --format $format
done
says 0 "\"'=<b>" sim report "$work/hostile.json" --format csv

# Today's results, with times whose answers can be worked out by hand.
sim compare 64 512 64+trimkey --workload operators --workload pgbench --quick --save "$work/today.json" >/dev/null 2>&1
jq '.rounds[].samples |= ([., [100, 300, 50, 100, 16, 25, 20, 25], [0, 0, 0, 0, 100, 300, 50, 100]] | transpose | map(.[0] + {ns_per_op: .[1], operator_ns: .[2]}))
    | .machine.yardstick_ns = 20500 | .arms[].activity_ns[]? = 10 | .arms[1].activity_ns[] = 110 | .arms[2].activity_ns[] = 7
    | .workloads[1] += {backend_ns_per_op: 8000, statements_per_op: 0.1, operators_per_op: 0.1, filled_columns_per_op: 0.04, large_plan_columns_per_op: 0.01,
        cold_columns_per_op: 0.03, scanned_names_per_op: 0.15, long_scan_names_per_op: 0.05, copied_names_per_op: 0.1, written_names_per_op: 0.1, loaded_names_per_op: 0.08}' \
    "$work/today.json" >"$work/turns.json"
# At 512 an event takes 4 ns more, 0.1 of 200 for operators, and 0.56 of 100 for the rest. That is 80 ns, and 38.4 are fitted.
# 64+trimkey has the baseline's size, so only its 0.1 of 50 for operators counts.
holds "the estimate is of the backend's time" '[.comparisons[].backend_percent | if . then . * 800 | round else . end] == [null, null, 1184, -74]' \
    <(sim report "$work/turns.json" --format json)
holds "each cause has its counts times its costs" '.comparisons[2].backend | del(.low, .high) | map_values(. * 80 | round)
    == {operator_cache: 20, catalog_cache: 4, descriptors: 8, catalog_rows: 40, start: 8, misses: 0, elsewhere: 38}' <(sim report "$work/turns.json" --format json)
first_screen() { sim report "$@" | head -n 24; }
says 0 "512 +1.5% +0.4% to +6." first_screen "$work/turns.json"
says 0 "512's +1.5% is +0.5% for wider catalog rows, +0." first_screen "$work/turns.json"
says 0 "+0.5% fitted for what the model" first_screen "$work/turns.json"
says 0 "the largest slowdown is 512 on operators (3.0 times as long)" first_screen "$work/turns.json"
changed() { sim report <(jq "$1" "$work/turns.json") "${@:2}"; }
says 0 "+0.6% 0% to +" changed '.arms[1].activity_ns[] = 10 | .rounds[].samples[5].operator_ns = 400'
says 0 "of the catalog cache alone" changed .
says 0 "may also get other plans" changed .
lacks "only queries of the catalogs are said to change plans" "plans" changed '.workloads[1].copied_names_per_op = 0'
says 0 "No estimate for 512: an earlier recorder made the trace, so it lacks counts of descriptors and catalog rows" changed 'del(.workloads[1].cold_columns_per_op)'
says 0 "No estimate for 512: an earlier version saved these results" changed 'del(.arms[].activity_ns)'
says 0 "time over that of 64, likely range" sim report "$work/turns.json" --format svg
says 0 "No estimate for 512, 64+trimkey: the recording is too short" changed '.workloads[1].events = 10'
says 0 "it lacks a count of operators" changed 'del(.workloads[1].operators_per_op)'
says 0 "not checked against servers past 512" changed '.arms[1].namedatalen = 1024'
says 0 "changes code that the model does not have" changed '.arms[1].parts[-1].name = "O3"'
# shellcheck disable=SC2016 # the variable is jq's
unsettled='.rounds |= [range(length) as $i | .[$i] | .samples[1].ns_per_op = 90 + 21 * ($i % 2)]'
says 0 "Rounds that should settle it" changed "$unsettled | .seconds = 0.1"
says 0 "This machine cannot settle it in a few minutes for 512" changed "$unsettled | .seconds = 100"
says 0 "control of 64" sim report "$work/turns.json" --baseline 512
same "recorded traffic comes first" "pgbench: operators (stress test):" "$(sim report "$work/turns.json" | grep -oE '^(pgbench|operators \(stress test\)):' | xargs)"
says 0 "- In 64+trimkey (trimkey): The operator cache hashes its key's name only up to the zero. - Names get" sim report "$work/turns.json"
lacks "the parts that all arms share are left out" chained sim report "$work/turns.json"
says 0 "- In all (chained): The catcache's own table" sim report "$work/turns.json" --stats
sim compare 64 64+trimkey --workload operators --workload ddl --quick --rounds 1 --save "$work/unaffected.json" >/dev/null 2>&1
says 0 "Nothing that sets 64+trimkey apart from 64 can affect this workload" sim report "$work/unaffected.json"
holds "a part is unaffected only where it is not used" '[.comparisons[].unaffected] == [null, true]' "$work/unaffected.json"
holds "a candidate is compared with both samples of the baseline, and its time follows its ratio" \
    '.comparisons[2] | [.ratio * 1000, .ns_per_op, .baseline_ns_per_op] | map(round) == [1250, 20, 16]' <(sim report "$work/turns.json" --format json)
sim report "$work/turns.json" --baseline 512 -o "$work/turned.json"
holds "another arm becomes the baseline, and the control stays with its partner" '[.comparisons[:2][], .controls[0] | [.config, .baseline, (.ratio * 300 | round)]]
    == [["64", "512", 100], ["64+trimkey", "512", 50], ["64", "64", 300]]' "$work/turned.json"
same "and back again" "$(sim report "$work/turns.json")" "$(sim report "$work/turned.json" --baseline 64)"
says 2 'unknown baseline "128"; the choices are 64, 512, 64+trimkey' sim report "$work/turns.json" --baseline 128
says 0 "time over that of 64, 95% interval" sim report "$work/turns.json" --format svg

sim compare 64 --workload ddl --quick --rounds 2 --seed 4294967295 --save "$work/seed.json" >/dev/null 2>&1
same "large seeds are kept" "$(jq -c '[4294967295, [.rounds[] | .data_seed, .layout_seeds]]' "$work/seed.json")" \
    "$(sim report "$work/seed.json" --format json | jq -c '[.settings.seed, [.rounds[] | .data_seed, .layout_seeds]]')"
says 2 "round 1: a value or a length is out of range" sim report <(jq '.rounds[0].layout_seeds[0] = 4294967296' "$work/seed.json")
says 2 "the report would replace the samples" sim compare --save "$work/one" -o "$work/bin/../one"
printf 'question = Caf\351?\nconfigs = 64\nworkloads = ddl\n' >"$work/share/catcache_sim/configs/latin.study"
holds "a study that is not UTF-8 is listed" 'any(.studies[]; .name == "latin" and (.description | startswith("Caf")))' \
    <("$work/bin/catcache_sim" list --format json)

says 0 $'\033[31mslower' on_terminal env -u NO_COLOR TERM=xterm "$simulator" report "$work/known.json"
lacks "NO_COLOR is heeded" $'\e' on_terminal env NO_COLOR=1 "$simulator" report "$work/known.json"
says 0 "s left" on_terminal "$simulator" compare 64 --workload ddl --quick --rounds 2 --save /dev/null

says 2 "results have format 2, and this version reads up to 1" sim report <(jq '.format = 2' $saved)
says 2 "the results are damaged, or not JSON" sim report <(head -c 2000 $saved)
says 2 "damaged: round 2: a value or a length is out of range" sim report <(jq '.rounds[1].samples[0].ns_per_op = 0' $saved)
says 2 "do not fit together" sim report <(jq 'del(.rounds[0].samples[0])' $saved)
says 2 "not a file of results" sim report <(echo '{"format": 1}')
says 2 "is the input, and would be lost" sim report "$results" -o "$results"

sim compare --quick --rounds 1 --save "$work/default.json" >/dev/null 2>&1
same "the default report has a column for each kind of traffic, and a row for each size" "config pgbench orm partitions ddl-traffic introspection memory ------ 32 128 256 512" \
    "$(first_screen "$work/default.json" | sed -n '/^config/,/^$/ { /^config/ p; /^config/! s/ .*//p }' | xargs)"
fits_terminal "the default report" sim report "$work/default.json"
holds "every recording has an estimate at every size" '[.comparisons[].backend_percent | numbers] | length == 20' "$work/default.json"
# What backends of PostgreSQL 18.6 built at 512 held more than at 64, on the same scripts.
real_bytes='{"pgbench": 736072, "orm": 856088, "partitions": 2197272, "ddl-traffic": 798336, "introspection": 877560}'
# shellcheck disable=SC2016 # the variables in single quotes are jq's
holds "added memory is within 5% of a real server's" "$real_bytes"' as $real | [.measurements[] | select(.other_cache_bytes and (.control | not))]
    | group_by(.workload) | map(map({(.config): (.cache_bytes + .other_cache_bytes)}) as $sizes | ($sizes | add | .["512"] - .["64"]) / $real[.[0].workload])
    | length == 5 and all(. > 0.95 and . < 1.05)' "$work/default.json"
