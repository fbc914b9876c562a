#!/usr/bin/env bash
# Measures compare itself: how often it reports a difference that is not there, and how often it
# finds one that is. Arguments choose among: idle busy one-layout 2 5 10. RUNS sets the repeats.
set -euo pipefail
simulator=${BUILD:-build}/bin/catcache_sim
runs=${RUNS:-100}
busy=
trap '[ -z "$busy" ] || kill "$busy"' EXIT

comparisons() {
    for ((run = 0; run < runs; run++)); do
        "$simulator" compare 64 64 --workload pgbench --rounds 20 --format json --save /dev/null "$@" 2>/dev/null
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
        | "\($percent)% more work: slower in \(map(select(.verdict == "slower")) | length) of \(length)"
        + "; equivalent in \(map(select(.verdict == "equivalent")) | length)"
        + "; interval holds the truth in \(map(select(.low <= $truth and $truth <= .high)) | length)"'
}

[ $# -gt 0 ] || set -- idle busy one-layout 2 5 10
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
    *) detection "$scenario" ;;
    esac
done
