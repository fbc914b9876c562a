#!/usr/bin/env bash
# What tests/cli/gate.sh takes a server to do, and the SQL that --suggest writes for a history.
. tests/postgres/server.sh
. tests/gate.sh

run_case() {
    sql -c "drop database if exists gate" -c "create database gate"
    sql -d gate -f "$work/case.sql" >"$work/output" 2>&1
}

check_case() { same "$3" "$1" "$(run_case && echo runs || echo fails)"; }
each_gate_case check_case

write case.sql "create table @_a (@_c int constraint k@ primary key);" "create table if not exists @_b ();" "create table child () inherits (@_a);" \
    "create table x@ ();" "drop table x@;" "create table y@ (@_d int);" "alter table y@ rename to y;" \
    "create type \"12\"\" shelf\" as enum ();" "create function @_f(\"12\"\" shelf\", \"char\", \"Cone\"[], numeric) returns int return 1;"
sim audit "$work/case.sql" --suggest -o "$work/renames.sql"
sed -i "1i create type \"Cone\" as enum ();" "$work/case.sql"
succeeds "the history runs" run_case
succeeds "and so do its renames" sql -d gate -f "$work/renames.sql"
holds "which leave no name that looks cut" '.look_cut == []' <(sim audit -d gate --format json)
