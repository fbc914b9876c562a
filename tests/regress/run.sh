#!/usr/bin/env bash
# Runs each file of input/ at one size, and compares its output with expected/NAME.SIZE.out.
# Usage: run.sh SIZE [--accept]
set -uo pipefail
export SIZE=$1 SIMULATOR=$BUILD/bin/catcache_sim LC_ALL=C
results=$BUILD/regress/$SIZE
mkdir -p "$results"
: >"$results/regression.diffs"
passed=0 failed=0

recorded_sizes=$(find tests/regress/expected -name '*.out' | awk -F. '{ print $(NF - 1) }' | sort -nu)
below=$(awk -v size="$SIZE" '$1 <= size' <<<"$recorded_sizes" | tail -n 1)
above=$(awk -v size="$SIZE" '$1 >= size' <<<"$recorded_sizes" | head -n 1)

values_in() { tr ',' '\n' <"$1"; }

# A size with no recording lies between two that have one. What both of those print, it must too.
check() {
    local lower=tests/regress/expected/$1.$below.out upper=tests/regress/expected/$1.$above.out
    if [ "$below" = "$above" ]; then
        diff -u "$lower" "$results/$1.out"
        return
    fi
    paste -d $'\001' <(values_in "$lower") <(values_in "$upper") <(values_in "$results/$1.out") |
        awk -F $'\001' -v suite="$1" '
            $1 != $2 || $1 == "" { next }
            { compared++ }
            $1 != $3 { print suite ": expected " $1 ", got " $3; wrong++ }
            END { exit wrong > 0 || compared == 0 }'
}

for input in tests/regress/input/*; do
    name=$(basename "${input%.*}")
    case $input in
    *.names) "$BUILD/tests/$SIZE/name_shell" <"$input" ;;
    *) sh "$input" ;;
    esac >"$results/$name.out" 2>&1

    expected=tests/regress/expected/$name.$SIZE.out
    if [ "${2:-}" = --accept ]; then
        cmp -s "$results/$name.out" "$expected" || cp -v "$results/$name.out" "$expected"
    elif check "$name" >>"$results/regression.diffs" 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
    fi
done

[ "${2:-}" != --accept ] || exit 0
cat "$results/regression.diffs"
caveat=
[ "$below" = "$above" ] || caveat="; nothing is recorded for $SIZE, so only the values that $below and $above share were checked"
echo "regress-$SIZE: $passed passed, $failed failed$caveat"
[ "$failed" = 0 ] && [ "$passed" -gt 0 ]
