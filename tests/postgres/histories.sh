#!/usr/bin/env bash
# Runs histories on the server and in the model: random ones, or the files that are named. They must
# store the same names, and the same statements must fail. HISTORIES sets how many are made.
. tests/postgres/server.sh

server_names() {
    sim export -d history --format json | names
}
names() {
    jq -r '.objects[] | select(.kind | IN("table", "view", "index", "sequence", "constraint", "column", "trigger", "type"))
        | select(.subkind != "not_null" and (.extension // "") == "") | [.kind, .schema, .parent, .name] | join(" ")' | LC_ALL=C sort
}

# Errors that the model leaves out, as they have nothing to do with names. Such a line is taken out.
unmodelled='^(42804|42830|42P17|0A000|42P16|42809|55000|42P10|42601)$'

run_on_server() {
    sql -c "drop database if exists history" -c "create database history"
    sql -d history -v ON_ERROR_STOP=0 -v VERBOSITY=sqlstate -f "$1" 2>&1 >/dev/null |
        sed -n 's/^psql:[^:]*:\([0-9]*\): ERROR:  \(.....\).*/\1 \2/p' | grep -v 25P02 >"$work/errors"
}

model_failures() {
    sim audit "$1" --namedatalen 64 --format json | jq -r '.sizes[0].failing_statements[].line'
}

# There the model says that it does not know, and takes the statement to work.
take_out_unsure() {
    local line
    while line=$(sim audit "$1" --namedatalen 64 --format json | jq '[.unsure[] | select(.reason | contains("was made before")).line][0] // empty')
        [ -n "$line" ]; do
        sed -i "${line}s/^/-- /" "$1"
        unsure=$((unsure + 1))
    done
}

if [ $# -gt 0 ]; then
    for file; do
        run_on_server "$file"
        server_names >"$work/theirs"
        sim export "$file" --namedatalen 64 --format json 2>/dev/null | names >"$work/ours"
        echo "$file: $(LC_ALL=C comm -12 "$work/theirs" "$work/ours" | wc -l) agree of the server's $(wc -l <"$work/theirs") and our $(wc -l <"$work/ours")"
        same "$file" "$(cat "$work/theirs")" "$(cat "$work/ours")"
    done
    exit
fi

[ "$(sql -c 'show server_version_num')" -lt 180000 ] || skip "PostgreSQL 18 names some constraints otherwise"

# The outputs that tests/cli/sql.sh expects of the model.
conditions="s/42P07/duplicate_table/; s/42710/duplicate_object/; s/42701/duplicate_column/; s/42723/duplicate_function/; s/2BP01/dependent_objects_still_exist/"
for history in tests/sql/histories/*.sql; do
    run_on_server "$history"
    same "$history" "$(cat "${history%.sql}.out")" "$(
        sql -d history -c "select relname from pg_class where oid >= 16384 and relkind <> 't' and relname !~ '^pg_toast'
            union select conname from pg_constraint where oid >= 16384 order by 1"
        cut -d' ' -f2 "$work/errors" | sed "$conditions"
    )"
done

failing=0 removed=0 unsure=0 statements=0
for ((seed = ${FIRST_SEED:-1}; seed < ${FIRST_SEED:-1} + ${HISTORIES:-20}; seed++)); do
    file=$work/history-$seed.sql
    awk -v seed=$seed -v count=150 -f tests/postgres/histories.awk >"$file"
    statements=$((statements + $(wc -l <"$file")))
    while take_out_unsure "$file" && run_on_server "$file"; do
        line=$(diff <(cut -d' ' -f1 "$work/errors") <(model_failures "$file") | sed -n 's/^[<>] //p' | sort -n | head -n 1)
        awk -v line="${line:-0}" -v codes="$unmodelled" '$1 == line && $2 ~ codes { found = 1 } END { exit !found }' "$work/errors" || break
        sed -i "${line}s/^/-- /" "$file"
        removed=$((removed + 1))
    done
    verdict "the same statements of history $seed fail" "${line:-0}" "history $seed, line $line, $(grep "^$line " "$work/errors"): $(sed -n "${line:-1}p" "$file")"
    [ -z "$line" ] || { cp "$file" "$BUILD" && continue; }
    same "the names of history $seed" "$(server_names)" "$(sim export "$file" --namedatalen 64 --format json 2>/dev/null | names)"
    failing=$((failing + $(wc -l <"$work/errors")))
done
echo "$failing statements failed alike, and $removed that failed for other causes were taken out"
echo "the model was unsure of $unsure"
succeeds "at most 1% of $statements statements are taken out" test $((100 * removed)) -le $statements
succeeds "and it is unsure of at most an eighth" test $((8 * unsure)) -le $statements
succeeds "failure and success are both common" test $((10 * failing)) -ge $statements -a $((10 * failing)) -le $((7 * statements))
