#!/usr/bin/env bash
# Runs each file of input/ at one size, and compares its output with expected/NAME.SIZE.out.
# Usage: run.sh SIZE [--accept]
set -uo pipefail
export SIZE=$1 SIMULATOR=$BUILD/bin/catcache_sim LC_ALL=C
results=$BUILD/regress/$SIZE
mkdir -p "$results"
: >"$results/regression.diffs"
passed=0 failed=0 skipped=0

for input in tests/regress/input/*; do
    name=$(basename "${input%.*}")
    expected=tests/regress/expected/$name.$SIZE.out
    case $input in
    *.names) "$BUILD/tests/$SIZE/name_shell" <"$input" ;;
    *) sh "$input" ;;
    esac >"$results/$name.out" 2>&1

    if [ "${2:-}" = --accept ]; then
        cmp -s "$results/$name.out" "$expected" || cp -v "$results/$name.out" "$expected"
    elif [ ! -e "$expected" ]; then
        echo "regress $name: nothing is recorded for $SIZE; read $results/$name.out, then make accept NAMEDATALEN=$SIZE"
        skipped=$((skipped + 1))
    elif diff -u "$expected" "$results/$name.out" >>"$results/regression.diffs"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
    fi
done

[ "${2:-}" != --accept ] || exit 0
cat "$results/regression.diffs"
echo "regress-$SIZE: $passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ]
