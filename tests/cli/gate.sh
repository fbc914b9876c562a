#!/usr/bin/env bash
# The audit as a gate, on files and on folders of migrations. Usage: gate.sh [--accept]
. tests/harness.sh
. tests/sql/expected.sh

# It fails if a server does. What fails can be accepted, under the strictest gates too.
gates=(--fail-on 'cut,unread' --headroom 9)
for case in gate/*.sql; do
    expect "$case" report
    says "$(grep -c '^-- On a server, this fails' "$case")" "At 64" sim audit "$case"
    sim audit "$case" "${gates[@]}" --format csv >"$work/accepted.csv" 2>/dev/null
    succeeds "accepting $case" sim audit "$case" "${gates[@]}" --accept "$work/accepted.csv"
done

says 1 "the exit status is 1 for 2 cut names at 64" sim audit cases/cut_names.sql --fail-on cut
says 1 "1 cut name" sim audit inputs/cut_in_dynamic_sql.sql --fail-on cut
says 1 "the exit status is 1 for 1 statement not understood" sim audit cases/partly_understood.sql --fail-on unread
says 0 "all 1 name fit" sim audit inputs/room.sql --headroom 3
says 1 "1 name without 4 bytes to spare" sim audit inputs/room.sql --headroom 4
says 1 "with 1 collision" sim audit inputs/dynamic_in_schema.sql --schema s
says 1 "of 3 names, 2 cut" sim audit inputs/parent_in_other_schema.sql --schema public

# accept_copy FILE: accepts the findings of a copy of it, which can then be changed.
accept_copy() { cp "$1" "$work/case.sql" && sim audit "$work/case.sql" --format csv >"$work/accepted.csv" 2>/dev/null; }
audit_copy() { sim audit "$work/case.sql" --accept "$work/accepted.csv" "$@"; }
accept_copy cases/two_tables.sql
says 0 "accepted" audit_copy
accept_copy inputs/duplicate_and_unread.sql
sed -i '1i -- every line moves' "$work/case.sql"
says 0 "At 64" audit_copy --fail-on unread
echo "create tabel v ();" >>"$work/case.sql"
says 1 "the exit status is 1 for 1 statement not understood" audit_copy --fail-on unread
accept_copy inputs/dropped_between.sql
sed -i /drop/d "$work/case.sql"
says 1 "with 1 collision" audit_copy

# A finding is accepted between its names, and at its size. These collide at 32, and at first not at 64.
long=greenhouse_irrigation_controller_calibration_history_archive_by
accept_copy inputs/collides_at_32.sql
says 0 "Passed: no new collision" audit_copy --namedatalen 32,64
cut -d, -f1-9 "$work/accepted.csv" >"$work/from-1.2.csv"
echo "create index if not exists ${long}_a on t (a);" >>"$work/case.sql"
says 1 "Failed: 1 collision at 64" audit_copy
says 1 "Failed: 1 collision at 64" sim audit "$work/case.sql" --accept "$work/from-1.2.csv"
printf 'create table %s ();\n' "$long"_{a,b,c} >"$work/three.sql"
accept_copy "$work/three.sql"
sed -i 1d "$work/case.sql"
says 1 "Failed: 1 collision at 64" audit_copy
accept_copy cases/two_tables.sql
says 0 "Passed: no new collision" sim audit cases/two_tables.sql --accept <(cut -d, -f1-9 "$work/accepted.csv")

# A possible collision excuses no sure one, but a sure one excuses a possible one.
accept_copy inputs/dropped_under_condition.sql
cut -d, -f1-9 "$work/accepted.csv" >"$work/from-1.2.csv"
says 0 "Passed: no new collision" sim audit "$work/case.sql" --accept "$work/from-1.2.csv"
sed -i /drop/d "$work/case.sql"
says 1 "Failed: 1 collision at 64" audit_copy
says 1 "Failed: 1 collision at 64" sim audit "$work/case.sql" --accept "$work/from-1.2.csv"
sim audit "$work/case.sql" --format csv >"$work/accepted.csv"
says 0 "Passed: no new collision" sim audit inputs/dropped_under_condition.sql --accept "$work/accepted.csv"

# A tool's folder comes out clean, with one table left, only in the right order and without its down halves.
folder_report() {
    report "$1"
    echo "order and skipped files in JSON: $(sim audit "$1" --format json | jq -c '[.order, (.skipped | length)]')"
    echo "it leaves:"
    sim export --catalog "$1" 2>/dev/null | tail -n +2 | cut -d, -f1-4
}
for folder in folders/*/; do expect "${folder%/}" folder_report; done
says 0 "passed over 1 file" sim audit folders/golang-migrate_halves/*.sql
says 1 "liquibase update-sql" sim audit folders/liquibase_inline/changelog.yaml
says 0 "in CREATE EXTENSION's order" sim audit folders/extension/*.sql
{ echo 'databaseChangeLog:' && printf '  [%.0s' {1..200}; } >"$work/deep.yaml"
says 2 "passes the limit of 100 levels" sim audit "$work/deep.yaml"
says 2 "holds no .sql files" sim audit folders/drizzle/meta

# Includes, where files are named one by one.
same "included files are applied, in their includer's session" "1 3 error" "$(findings folders/include_in_session/main.sql)"
same "a list's includers come first" "1 1 error" "$(findings folders/include_sorts_first/{a,b/tables,z}.sql)"
same "a file that only seemed included is still read" "4 1 possible" "$(findings folders/include_in_comment/{a,z}.sql)"
same "a file is applied each time that it is included" "1 5 duplicate" "$(findings folders/include_twice/main.sql)"
same "for two inputs, with a doubt" "1 unsure" "$(findings folders/include_by_two/*.sql)"
says 0 "table,public,,t," sim export folders/include_after_drop/*.sql
cp -r folders/include_in_session "$work/psql"
says 2 "is the input, and would be lost" sim audit "$work/psql/main.sql" --suggest -o "$work/psql/the parts/b.sql"
same "an include is looked for above a relative path too" "1 2 error" \
    "$(cd folders/include_from_above/db && findings main.sql)"
