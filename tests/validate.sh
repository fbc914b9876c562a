#!/usr/bin/env bash
# Measures the method itself: how often it reports a difference that is not there, how often it finds
# one that is, and whether turns agree with long solo runs. RUNS sets the repeats:
# by default 100 for idle, and 20 for the rest.
# Arguments choose among: idle busy one-layout solo, and a percentage of time to inject.
# After the argument servers, the rest measure that command: idle and a percentage on the server of
# PG_CONFIG; trees and link-order on builds of SOURCE, a tree or tarball of PostgreSQL.
set -euo pipefail
simulator=${BUILD:-build}/bin/catcache_sim
runs=${RUNS:-20}
idle=idle_model
busy=
work=$(mktemp -d)
chmod 755 "$work"
trap 'rm -rf "$work"; [ -z "$busy" ] || kill "$busy"' EXIT

as_json() { "$simulator" "$@" --format json --save /dev/null 2>/dev/null; }

trial=(compare 64 64 --workload pgbench --rounds 20)
comparisons() {
    for ((run = 0; run < runs; run++)); do
        as_json "${trial[@]}" "$@"
    done
}

# An alarm is any interval of the run, the control's included, that leaves out 1.
count_alarms() {
    jq -rs --arg title "$1" '
        def lag1: (add / length) as $mean | map(. - $mean)
            | ([.[:-1], .[1:]] | transpose | map(.[0] * .[1]) | add) / (map(. * .) | add);
        def median: sort | .[length / 2 | floor];
        "\($title): false alarms in \(map(select(any(.comparisons[], .controls[]; .low > 1 or .high < 1))) | length) of \(length)"
        + "; median half-width \(map(.comparisons[0] | (.high - .low) * 50) | median * 10 | round / 10)%"
        + "; lag-1 correlation \(map([.rounds[].samples | .[1].ns_per_op / .[0].ns_per_op | log] | lag1) | add / length * 100 | round / 100)"'
}

false_alarms() { comparisons "${@:2}" | count_alarms "$1"; }

idle_model() { runs=${RUNS:-100} false_alarms "idle"; }

# Restarting the servers takes longest, so two workloads share each run. Each is then judged as if it had run alone.
idle_servers() {
    local place=0 workload results
    comparisons --workload partitions | jq -c . >"$work/runs"
    for workload in select-only partitions; do
        while IFS= read -r results; do
            jq --argjson n $place '.workloads |= .[$n:$n + 1] | (.measurements, .rounds[].samples) |= .[3 * $n:3 * $n + 3]' <<<"$results" |
                "$simulator" report - --format json
        done <"$work/runs" | count_alarms "idle, on $workload"
        place=$((place + 1))
    done
}

detection() {
    comparisons --inject "$1" | jq -rs --argjson percent "$1" '
        map(.comparisons[0]) | (1 + $percent / 100) as $truth
        | "\($percent)% longer: slower in \(map(select(.verdict == "slower")) | length) of \(length)"
        + "; equivalent in \(map(select(.verdict == "equivalent")) | length)"
        + "; interval holds the truth in \(map(select(.low <= $truth and $truth <= .high)) | length)"'
}

# agreement BASELINE CANDIDATE WORKLOAD...
agreement() {
    local workloads=("${@:3}")
    local comparison=(compare "$1" "$2" "${workloads[@]/#/--workload=}" --rounds 30)
    { as_json "${comparison[@]}" && as_json "${comparison[@]}" --solo; } | jq -rs '
        def figure: . * 1000 | round / 1000;
        def cell: "\(.ratio | figure) (\(.low | figure)-\(.high | figure))";
        map(.comparisons) | transpose[]
        | "\(.[0].config) on \(.[0].workload): in turns \(.[0] | cell), solo \(.[1] | cell): "
        + if .[0].low <= .[1].high and .[1].low <= .[0].high then "they agree" else "THEY DIFFER" end'
}

# patched_tree NAME DEFINITIONS CODE: the code runs whenever a backend is ready for a query.
patched_tree() {
    mkdir "$work/$1"
    if [ -d "$SOURCE" ]; then cp -R "$SOURCE/." "$work/$1"; else tar -xf "$SOURCE" -C "$work/$1" --strip-components=1; fi
    local file=$work/$1/src/backend/tcop/dest.c
    { echo '#include "postgres.h"' && echo '#include <time.h>' && echo "$2" && sed "/^ReadyForQuery/,/{/ s/{/{ $3/" "$file"; } >"$work/dest.c"
    mv "$work/dest.c" "$file"
}

# One tree has a function that is never called. The other spins for 3% of the CPU time since it last did.
trees() {
    patched_tree uncalled 'void uncalled(void); void uncalled(void) { for (int i = 0; i < 9; i++) elog(LOG, "%d", i); }' ''
    patched_tree slowed 'static double cpu(void) { struct timespec t; clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t); return t.tv_sec * 1e9 + t.tv_nsec; }
        static void spin(void) { static double owed, last; double start = cpu(); owed += 0.03 * (start - last); last = start; while (owed > last - start) last = cpu(); owed -= last - start; }' \
        'static int calls; if (++calls % 16 == 0) spin();'
    trial=(servers "stock=$SOURCE" "uncalled=$work/uncalled" "slowed=$work/slowed" --workload select-only --rounds "${ROUNDS:-20}")
    comparisons | jq -rs 'def count(f): map(select(f)) | length;
        "an uncalled function: false alarms in \(count(any(.comparisons[0], .controls[0]; .low > 1 or .high < 1))) of \(length)",
        (map(.comparisons[1]) | "3% planted: slower in \(count(.verdict == "slower")) of \(length); median ratio \(map(.ratio) | sort | .[length / 2 | floor] * 1000 | round / 1000)")'
}

# Each run has a new pair of layouts, given as installed programs.
link_order() {
    local builds=${XDG_CACHE_HOME:-$HOME/.cache}/catcache_sim/servers copy
    as_json servers "one=$SOURCE" "other=$SOURCE" --workload select-only --quick --rounds 1 >/dev/null
    for copy in one other; do
        cp -R "$builds/$(catcache_sim/servers/build.sh "$builds" identify "$(realpath "$SOURCE")" 0)" "$work/$copy"
    done
    for ((run = 0; run < runs; run++)); do
        for copy in "$work/one" "$work/other"; do
            shuf "$copy/lib/objects/list" >"$work/list"
            sh "$copy/lib/objects/link.sh" "$work/list" "$copy/bin/postgres"
        done
        as_json servers "one=$work/one/bin" "other=$work/other/bin" --workload select-only --rounds "${ROUNDS:-20}"
    done | jq -rs 'map(.comparisons[0]) | def count(f): map(select(f)) | length;
        "another link order: false alarms in \(count(.low > 1 or .high < 1)) of \(length)"
        + "; without widening, \(count((1 + .layout_percent / 100) as $by | .low * $by > 1 or .high / $by < 1))"
        + "; percent apart: \(map(.ratio | log | fabs * 1000 | round / 10) | sort | join(" "))"'
}

if [ "${1:-}" = servers ]; then
    idle=idle_servers
    bindir=$("${PG_CONFIG:-pg_config}" --bindir)
    trial=(servers "one=$bindir" "other=$bindir" --workload select-only --rounds "${ROUNDS:-20}")
    shift
    [ $# -gt 0 ] || set -- idle 3 ${SOURCE:+link-order trees}
fi
[ $# -gt 0 ] || set -- idle busy one-layout 3 solo
for scenario; do
    case $scenario in
    idle) $idle ;;
    trees) trees ;;
    link-order) link_order ;;
    one-layout) false_alarms "one layout for each arm" --one-layout ;;
    busy)
        gzip </dev/urandom >/dev/null &
        busy=$!
        false_alarms "beside a busy process"
        kill "$busy"
        busy=
        ;;
    solo)
        agreement 64 512 lookup pgbench pgbench-init partitions ddl-traffic wide ddl operators
        agreement 64+dynahash 64+simplehash recovery buffers locks
        ;;
    *) detection "$scenario" ;;
    esac
done
