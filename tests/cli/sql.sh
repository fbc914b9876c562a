#!/usr/bin/env bash
# SQL and what a PostgreSQL 15 server makes of it. Usage: sql.sh [--accept]
. tests/harness.sh
. tests/sql/expected.sh

for case in cases/*.sql; do expect "$case" report; done

outcome() {
    {
        sim export "$1" --namedatalen 64 --format json 2>/dev/null
        sim audit "$1" --namedatalen 64 --format json
    } | jq -rs '([.[0].objects | arrays[] | select(.kind | IN("table", "view", "index", "sequence", "constraint")).name] | unique[]),
        .[-1].sizes[0].failing_statements[].condition'
}
for case in histories/*.sql; do expect "$case" outcome; done

same "a dropped database takes its tables with it" 1 "$(sim export cases/dropped_database.sql --namedatalen 64 | grep -c ^table)"
same "names are made up in the server's order" "copy copy_code_key copy_lower_lower1_a_idx copy_pkey old plot plot_check plot_code_key plot_id_seq \
plot_id_seq1 plot_lower_lower1_a_idx plot_old_fkey plot_pkey plot_pkey1" "$(outcome inputs/made_up.sql | xargs)"
holds "a made-up name is not cut" '.sizes[1].truncated == 0' <(sim audit cases/made_up_name_is_not_cut.sql --format json)
holds "JSON has an application's name" '.sizes[0].cut_without_collision[0].kind == "application_name"' \
    <(sim audit gate/application_name.sql --namedatalen 64 --format json)

# The text.
from_pipe() { sed 's/$/\r/' cases/two_tables.sql | iconv -t UTF-16 | gzip | sim audit; }
says 1 "Read standard input as SQL" from_pipe
says 2 ":1: this is SQL for SQL Server" sim audit <(cat cases/dialect_sql_server_quotes.sql)
says 2 "the limit of 500 nested brackets" sim audit <(printf 'select %s1;' "$(printf '(%.0s' {1..600})")
says 2 "the limit of 10,000 operators" sim audit <(printf 'select %s1;' "$(printf '1+%.0s' {1..20000})")

# With other inputs and commands.
for catalog in inputs/catalog_with_*.csv; do
    says 1 "with 1 collision" sim audit "$catalog" "${catalog%.csv}.sql"
done
long=greenhouse_irrigation_controller_calibration_history_archive_by
says 1 "earlier ${long}_old" sim audit <(echo "${long}_old") <(echo "create table ${long}_new ();")
holds "footprint takes SQL" '.tables == 3 and .indexes == 7' <(sim footprint --catalog inputs/made_up.sql --format json)
same "export cuts a catalog too" "$long" "$(sim export <(printf '%s\n' "$long"_{a,b}) --namedatalen 64 --format json | jq -r '.objects[].name')"

mkdir -p "$work/looped/inner" && ln -s .. "$work/looped/inner/back"
echo 'create table t ();' >"$work/looped/inner/1.sql"
succeeds "a link back to a folder that is being listed repeats no file" sim audit "$work/looped"

# Other sizes.
says 1 "a name misses its object" sim audit gate/restored_dump.sql --namedatalen 151
same "a larger server finds no table under its full name" "2 3 error" "$(sim audit gate/restored_dump.sql --namedatalen 151 --format json |
    jq -r '.sizes[0].collisions[0] | "\(.objects[0].line) \(.objects[1].line) \(.effect)"')"
says 1 "meant for $long" sim audit <(echo "create table t ($long int); select ${long}_day from t;") --namedatalen 151
same "a larger server makes a second object where it does not see the dump's" "1 5 2 6 3 7 2 8 1 9" \
    "$(sim audit inputs/made_again.sql --namedatalen 151 --format json | jq '.sizes[0].collisions[].objects[].line' | xargs)"
holds "so no larger size is advised" '.smallest_without_collision == null' <(sim audit <(head -n 5 inputs/made_again.sql) --format json)
misses() { sim audit "$1" --namedatalen 151 --format json | jq -r '.sizes[0].collisions[] | .objects[].line, .effect' | xargs; }
same "a larger server skips a drop by the whole name" "3 4 skip" "$(misses gate/drop_by_whole_name.sql)"
same "which may be meant for a table or a view, unless it has a tool's suffix" "1 4 possible 2 5 possible" "$(misses inputs/dropped_if_exists.sql)"
says 1 "There is no collision at 64" sim audit inputs/counts_on_64.sql --namedatalen 151
holds "SQL that counts on 64 needs it" '.smallest_without_collision == 64' <(sim audit inputs/counts_on_64.sql --format json)
holds "no size is advised at which initdb fails" '.smallest_without_collision == 41' <(sim audit inputs/many_calls.sql --format json)
says 0 "fit any size at which a server can be built" sim audit <(echo short)

# The log.
same "warnings of one cause are folded, and a function keeps its schema" "audit.enable 2 other.enable 2" \
    "$(sim audit inputs/many_calls.sql | sed -nE 's/.*it calls ([a-z.]+),.*/\1/p; s/.*and ([0-9]) more like it.*/\1/p' | xargs)"
seq -f "create table ${long}_%g ();" 50 >"$work/many.sql"
says 1 "fails. ... and 46 more like it; --all lists them. Failed: 49 collisions" sim audit "$work/many.sql"
same "--all keeps every error" 49 "$(sim audit "$work/many.sql" --all | grep -c error:)"
says 1 "and 47 more like it" sim audit <(seq -f "create table t%g (${long}_a int);" 50) --fail-on cut
same "with a report in a file, the verdict still ends the log" "catcache_sim: Failed: 1 collision at 64. The limit is 63 bytes." \
    "$(sim audit cases/two_tables.sql -o "$work/report.html" 2>&1 | tail -n 1)"
says 1 "Failed: 1 collision at 64. The limits are 63 and 127 bytes." sim audit cases/two_tables.sql --namedatalen 64,128
says 0 "Passed: no collision at the limits of 127 and 255 bytes." sim audit cases/two_tables.sql --namedatalen 128,256
nothing "an error's first line fits a terminal" "$(sed -n 's/^[^ ]*: error: //p' ./*/*.out | grep -E '.{45}')"
