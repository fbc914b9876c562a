# shellcheck shell=bash disable=SC2154 # the harness sets $work
# Sourced by the suites of SQL, which then run in this folder. As in pg_regress, each case has its
# expected output beside it in NAME.out. Given --accept, a suite writes those files instead.
#
#   cases/      one file of SQL, and its audit
#   gate/       the same, and its first line says what tests/postgres/gate.sh sees a server do
#   histories/  the relations and constraints that SQL leaves, and then its errors;
#               tests/postgres/histories.sh holds these against a server
#   folders/    migrations and includes, with their audit and the objects that they leave
#   inputs/     for the checks that need options or other commands
#
# The long name in them, greenhouse_..._archive_by, has the 63 bytes that a server keeps.
cd tests/sql || exit
accepts=${1:-}

# expect CASE COMMAND...: given the case, the command prints what is in the case's .out.
expect() {
    local expected=${1%.sql}.out differences
    "${@:2}" "$1" >"$work/actual" 2>&1 </dev/null
    [ "$accepts" != --accept ] || cp "$work/actual" "$expected"
    differences=$(diff -u "$expected" "$work/actual" 2>&1)
    verdict "tests/sql/$1" $? "$differences"
}

# findings PATH...: what the JSON has, on one line. A pair gives the lines of the earlier and the later.
findings() {
    sim audit "$@" --namedatalen 64 --format json 2>/dev/null | jq -r '[
        (.sizes[0].collisions[] | "\(.objects[0].line) \(.objects[1].line) \(.effect)"),
        (.duplicates[] | "\(.objects[0].line) \(.objects[1].line) duplicate"),
        (.sizes[0].refused[] | "\(.line) refused"), (.unread[] | "\(.line) unread"), (.unsure[] | "\(.line) unsure")]
        | if . == [] then "clean" else join(", ") end'
}

# Input that is refused has no JSON. The grammar's version is that of the libpg_query at hand.
report() {
    sim audit "$1" --all 2>&1 | sed -E "s/PostgreSQL [0-9]+'s grammar/PostgreSQL's grammar/"
    printf '\nexit status: %s\n' "${PIPESTATUS[0]}"
    findings "$1" | sed 's/^/in JSON: /'
}
