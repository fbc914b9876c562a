#!/usr/bin/env bash
# What the cases of tests/sql/gate say that a server does, and the SQL that --suggest writes for a history.
. tests/postgres/server.sh

run_files() {
    sql -c "drop database if exists gate" -c "create database gate"
    sql -d gate "$@" >"$work/output" 2>&1
}

for case in tests/sql/gate/*.sql; do
    same "$case" "$(head -n 1 "$case")" "-- On a server, this $(run_files -f "$case" && echo runs || echo fails)."
done

history=tests/sql/inputs/index_forms.sql
run_files -f "$history"
"$server_bin/pg_dump" -d gate --schema-only >"$work/dump.sql"
says 0 "Passed: no collision" sim audit "$work/dump.sql" "$history"

history=tests/sql/inputs/to_rename.sql
sim audit "$history" --suggest -o "$work/renames.sql"
succeeds "the history runs, with a type that it takes for granted" run_files -c 'create type "Cone" as enum ()' -f "$history"
succeeds "and so do its renames" sql -d gate -f "$work/renames.sql"
holds "which leave no name that looks cut" '.look_cut == []' <(sim audit -d gate --format json)
