#!/usr/bin/env bash
# Bad usage gets one clear message, and every command explains itself.
. tests/harness.sh

for size in 15 4097 abc '' -64 6.4 '64 128' 064; do
    says 2 "NAMEDATALEN must be a whole number from 16 to 4096" fresh_make NAMEDATALEN="$size"
done
says 2 "NAMEDATALEN must be a whole number from 16 to 4096" sim run 8
says 2 'unknown part "cuckoo"; the choices are O2, O3, chained' sim run 64+cuckoo
says 2 'unknown part ""' sim run 64+
says 2 'unknown study "x"; the choices are ffactor' sim compare --study x
says 2 'unknown workload "x"; the choices are lookup' sim compare --workload x
says 2 "divide is a split_test of dynahash only" sim run 64+simplehash+divide
says 2 "full and fast are both a choice of name_hash" sim run 64+full+fast
says 2 'unknown command "frob"; the choices are compare' sim frob
says 2 "cannot use the option --frob" sim run --frob
says 2 "--rounds needs a value" sim compare --rounds
says 2 "--rounds must be a whole number" sim compare --rounds 0
says 2 "--margin must be a percentage" sim compare --margin nan
says 2 'run has no format "xml"; the choices are text, json' sim run --format xml
says 2 "could never fail" sim compare --rounds 3 --fail-if-slower 5
says 2 "only the workload lookup uses a catalog" sim compare --workload ddl --catalog tests/data/migration.csv
says 2 "too few arguments" sim replay
says 2 "cannot read $work/none: No such file" sim replay "$work/none"
says 0 "catcache_sim 1." sim --version

commands=$(sim --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
same "the commands" "compare record servers report run replay footprint audit export list build" "$(xargs <<<"$commands")"
for command in $commands; do
    says 0 "Examples: catcache_sim $command" sim "$command" --help
    fits_terminal "$command --help" sim "$command" --help
done
same "parts have one order and no defaults" "64+simplehash+rotxor" \
    "$(sim build 64+rotxor+O2+simplehash --format json | jq -r '.configs[]')"
