#!/usr/bin/env bash
# The audit must agree with the server on which pairs collide, and on which can do so silently.
. tests/postgres/server.sh

succeeds "the pairs are tried" sql -f tests/postgres/pairs.sql
sql -c "copy (select kind, subkind, schema, case when has_parent then parent end as parent, name, arguments
              from objects order by pair, side) to stdout (format csv, header)" >"$work/pairs.csv"
sim audit --catalog "$work/pairs.csv" --namedatalen 64 --format json >"$work/audit.json"

# Before 14 a trigger cannot be replaced.
old_triggers="current_setting('server_version_num')::int < 140000 and pair in (select pair from objects group by pair having bool_and(kind = 'trigger'))"
same "collisions" "$(sql -c "select pair, (silent or $old_triggers)::text from verdicts where collides order by pair")" \
    "$(jq -r '.sizes[0].collisions[] | "\(.stored | ltrimstr("p") | split("_")[0])|\(.silently_by != null)"' "$work/audit.json" | sort -n)"
same "both outcomes are common" t "$(sql -c "select count(*) filter (where collides) > 100 and count(*) filter (where not collides) > 100 from verdicts")"
sql -c "select count(*) || ' pairs, ' || count(*) filter (where collides) || ' collide' from verdicts"

# Databases, primary keys and ranges do not fit that scheme.
long=greenhouse_irrigation_controller_calibration_history_archive_by
agree() {
    sql -c "$2" -c "$3" >/dev/null 2>&1
    local server_status=$?
    printf '%s\n' kind,schema,parent,name,subkind "$4" "$5" | sim audit --namedatalen 64 >/dev/null
    same "$1" $server_status $?
}
agree "two databases" "create database ${long}a" "create database ${long}b" "database,,,${long}a," "database,,,${long}b,"
agree "a database and a role" "select" "create role ${long}c" "database,,,${long}a," "role,,,${long}c,"
agree "a primary key and a view" "alter table two.t add constraint ${long}a primary key (a)" "create view two.${long}b as select" \
    "constraint,two,t,${long}a,primary_key" "view,two,,${long}b,"
agree "a primary key and a range" "select" "create type two.${long}c as range (subtype = int)" \
    "constraint,two,t,${long}a,primary_key" "type,two,,${long}c,range"
agree "a long label" "select" "create type mood as enum ('${long}x')" "type,public,,mood,enum" "enum_label,public,mood,${long}x,"
