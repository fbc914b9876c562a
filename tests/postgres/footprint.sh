#!/usr/bin/env bash
# footprint, from a live catalog and from a recording, against that server's own backend.
pg_config=$(command -v "${PG_CONFIG:-pg_config}")
. tests/postgres/server.sh
export PG_CONFIG=$pg_config
data=tests/data/footprint

sql -c "create database shop" -c "create role reader login" -c "create role stranger login"
sql -d shop -f $data/at_work.sql
sql -d shop -c "grant select on all tables in schema public to reader" -c "alter role reader bypassrls"
sql -d shop -c "do 'begin end'" # the first backend writes the init file, and holds more than later ones
version=$(sql -c 'show server_version_num')

# near DESCRIPTION FIELD BYTES TOLERANCE FILE
near() { holds "$1: $3 bytes" ".sizes[1].$2 | if (. / $3 - 1 | fabs) < $4 then true else . end" "$5"; }

sim footprint -d shop --format json >"$work/catalog.json"
holds "a live catalog leaves nothing to assume" '.assumptions == []' "$work/catalog.json"
same "a user who may read the tables gets the same" "$(cat "$work/catalog.json")" "$(sim footprint -d shop -U reader --format json)"
says 0 "Statistics that the exporting user could not see" sim footprint -d shop -U stranger
same "an export keeps all that footprint needs" "$(jq .sizes "$work/catalog.json")" "$(sim export -d shop | sim footprint --format json | jq .sizes)"

# The model is of 18, whatever server the catalog came from. This figure is from 18.6.
used=6027440 allocated=7250464
[ "$version" -lt 180000 ] || read -r used allocated < <(sql -F ' ' -d shop -f $data/read.sql)
near "a backend of 18 uses" backend_cache_bytes "$used" 0.04 "$work/catalog.json"
near "and has allocated" backend_allocated_bytes "$allocated" 0.05 "$work/catalog.json"

if [ "$version" -ge 140000 ]; then
    session=("$server_bin/psql" -X -q -At -F ' ' -d shop -c "select count(to_regclass('absent_' || n)) from generate_series(1, 3000) n"
        -c "begin" -c "alter table tickets_1 add more int" -c "rollback" -f "$data/read.sql")
    read -r used allocated < <("${session[@]}" | tail -n 1)
    sim record -o "$work/traces" -d shop -- "${session[@]}" >/dev/null 2>&1
    sim footprint --trace "$work/traces" --format json >"$work/trace.json"
    near "a backend that was not recorded uses" backend_cache_bytes "$used" 0.005 "$work/trace.json"
    near "and has allocated" backend_allocated_bytes "$allocated" 0.02 "$work/trace.json"
    holds "the census has its tables" '.tables == 182' "$work/trace.json"
fi

# A login's roles. This figure is from 18.6, where a backend's caches grew by it.
sql -c "create database roles" -c "create role member login" -c "create role single login" -c "create role team"
sql -d roles -c "create table t (a int)" -c "grant select on t to team, single" -c "grant team to member" \
    -c "do 'begin for i in 2..1000 loop execute format(''create role r%s; grant r%1\$s to member'', i); end loop; end'"
as_login() { sim footprint -d roles -U "$1" --format json | jq '.sizes[1].backend_cache_bytes'; }
holds "1,000 roles take 425,704 bytes" '. / 425704 - 1 | fabs < 0.01' <(echo $(($(as_login member) - $(as_login single))))
says 0 "Another login is in 1,000 roles" sim footprint -d roles
