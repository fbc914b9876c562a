#!/usr/bin/env bash
# Measures the method itself: how often it reports a difference that is not there, how often it finds
# one that is, and whether turns agree with long solo runs. RUNS sets the repeats.
# Arguments choose among: idle busy one-layout solo, and a percentage of time to inject.
# After the argument servers, the rest measure that command, on the server of PG_CONFIG.
set -euo pipefail
simulator=${BUILD:-build}/bin/catcache_sim
runs=${RUNS:-100}
busy=
trap '[ -z "$busy" ] || kill "$busy"' EXIT

as_json() { "$simulator" "$@" --format json --save /dev/null 2>/dev/null; }

trial=(compare 64 64 --workload pgbench --rounds 40)
comparisons() {
    for ((run = 0; run < runs; run++)); do
        as_json "${trial[@]}" "$@"
    done
}

# An alarm is any interval of the run, the control's included, that leaves out 1.
false_alarms() {
    comparisons "${@:2}" | jq -rs --arg title "$1" '
        def lag1: (add / length) as $mean | map(. - $mean)
            | ([.[:-1], .[1:]] | transpose | map(.[0] * .[1]) | add) / (map(. * .) | add);
        def median: sort | .[length / 2 | floor];
        "\($title): false alarms in \(map(select(any(.comparisons[], .controls[]; .low > 1 or .high < 1))) | length) of \(length)"
        + "; median half-width \(map(.comparisons[0] | (.high - .low) * 50) | median * 10 | round / 10)%"
        + "; lag-1 correlation \(map([.rounds[].samples | .[1].ns_per_op / .[0].ns_per_op | log] | lag1) | add / length * 100 | round / 100)"'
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
    local comparison=(compare "$1" "$2" "${workloads[@]/#/--workload=}" --rounds 80)
    { as_json "${comparison[@]}" && as_json "${comparison[@]}" --solo; } | jq -rs '
        def figure: . * 1000 | round / 1000;
        def cell: "\(.ratio | figure) (\(.low | figure)-\(.high | figure))";
        map(.comparisons) | transpose[]
        | "\(.[0].config) on \(.[0].workload): in turns \(.[0] | cell), solo \(.[1] | cell): "
        + if .[0].low <= .[1].high and .[1].low <= .[0].high then "they agree" else "THEY DIFFER" end'
}

if [ "${1:-}" = servers ]; then
    bindir=$("${PG_CONFIG:-pg_config}" --bindir)
    trial=(servers "one=$bindir" "other=$bindir" --workload select-only --rounds 20)
    shift
    [ $# -gt 0 ] || set -- idle 3
fi
[ $# -gt 0 ] || set -- idle busy one-layout 3 solo
for scenario; do
    case $scenario in
    idle) false_alarms "idle" ;;
    one-layout) false_alarms "one layout for each arm" --one-layout ;;
    busy)
        gzip </dev/urandom >/dev/null &
        busy=$!
        false_alarms "beside a busy process"
        kill "$busy"
        busy=
        ;;
    solo)
        agreement 64 512 lookup pgbench pgbench-init wide ddl operators
        agreement 64+dynahash 64+simplehash recovery buffers locks
        ;;
    *) detection "$scenario" ;;
    esac
done
