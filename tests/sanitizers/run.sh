#!/usr/bin/env bash
# TSan on the library, and valgrind on the programs as they are ordinarily built.
. tests/harness.sh

succeeds "the threads build" cc -std=c11 -D_GNU_SOURCE -O1 -g -fsanitize=thread -pthread -Iname \
    tests/sanitizers/threads.c "$BUILD/single/pgname.c" -o "$work/threads"
succeeds "no race" setarch "$(uname -m)" -R "$work/threads" # TSan cannot follow wide address randomisation

sim build 64 64+map+fast >/dev/null
memcheck=(valgrind --quiet --error-exitcode=99 --leak-check=full '--errors-for-leak-kinds=definite,indirect' '--show-leak-kinds=definite,indirect')
with_workers=("${memcheck[@]}" --trace-children=yes '--trace-children-skip=*/make,*/cc')
migration=tests/data/migration.csv
says 1 "Collisions" "${memcheck[@]}" "$simulator" audit --catalog $migration --database-encoding WIN1251 --database-encoding UTF8
succeeds "suggest" "${memcheck[@]}" "$simulator" audit --catalog $migration --suggest
succeeds "footprint" "${memcheck[@]}" "$simulator" footprint --catalog $migration --format json
succeeds "report" "${memcheck[@]}" "$simulator" report tests/data/results-format-1.json --format html
succeeds "replay" "${with_workers[@]}" "$simulator" replay tests/data/pgbench-init.trace --config 64+map+fast
succeeds "run" "${with_workers[@]}" "$simulator" run 64
succeeds "compare" "${memcheck[@]}" "$simulator" compare 64 --workload ddl --rounds 2 --save /dev/null

instructions() {
    sim compare 64 64+map+fast --workload lookup --workload pgbench --quick --rounds 1 --instructions --save /dev/null \
        --format json 2>/dev/null | jq -c '[.measurements[].instructions_per_op]'
}
first=$(instructions)
holds "instructions are counted" 'length == 6 and all(. > 20 and . < 2000)' <(echo "$first")
same "and the counts repeat exactly" "$first" "$(instructions)"

holds "trimkey spares the operator cache most of what 512 adds" \
    '[.measurements[].instructions_per_op] | .[2] - .[0] < (.[1] - .[0]) / 3' \
    <(sim compare 64 512 512+trimkey --workload operators --quick --rounds 1 --instructions --save /dev/null --format json 2>/dev/null)

for parts in "" +map+fast; do
    holds "a search$parts runs as many instructions at any size" \
        '[.measurements[].instructions_per_op] | length == 4 and max / min < 1.005' \
        <(sim compare {64,128,512}$parts --workload lookup --quick --rounds 1 --instructions --save /dev/null --format json 2>/dev/null)
done
