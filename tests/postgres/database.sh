#!/usr/bin/env bash
# Reading a live database.
. tests/postgres/server.sh

sql -c "create database shop" -c "create role reader login" -c "alter role reader set default_transaction_read_only = on"
sql -d shop <<'END'
create schema "учет";
create type "учет".mood as enum ('', 'a,"b"', '=1+1', E'two\r\nlines', 'padded ');
create domain positive as int constraint is_positive check (value > 0);
create table "учет"."СведенияОНачисленныхИУплаченныхСтраховыхВзносах" (id serial primary key, note text);
create table events (at date, kind int) partition by range (at);
create index by_kind on events (kind, at);
create materialized view recent as select 1 as one;
create function twice(int, text[]) returns int language sql as 'select 2';
grant select on events to reader;
END
PGUSER=reader sim export --dbname shop -o "$work/shop.csv"
same "a user without privileges exports it" 0 $?
while read -r row; do
    succeeds "the export has $row" grep -qxE "$row(,[^,]*){6}" "$work/shop.csv"
done <<'END'
table,учет,,СведенияОНачисленныхИУплаченных,,,,yes,
table,public,,events,partitioned,,,,[0-9]+
index,public,events,by_kind,,,2,,
view,public,,recent,materialized,,,,
constraint,public,positive,is_positive,check,,,,
function,public,,twice,,"integer, text\[\]",,,
enum_label,учет,mood,"'=1\+1",,,,,
role,,,reader,,,,,
END
holds "odd labels survive" '[.objects[] | select(.kind == "enum_label").name] == ["", "a,\"b\"", "=1+1", "two\r\nlines", "padded "]' \
    <(sim export --catalog "$work/shop.csv" --format json)
same "psql's export is the same" "$(cat "$work/shop.csv")" "$(sql -d shop -f catcache_sim/input/data/export.sql | sim export)"
says 0 "A live catalog has already lost whatever passed 63 bytes" sim audit -d shop --namedatalen 64
holds "names that look cut are flagged" '.live and any(.look_cut[]; .name == "СведенияОНачисленныхИУплаченных") and all(.look_cut[]; .name != "events")' \
    <(sim audit -d shop --format json)
holds "compare takes it too" '.settings.catalog == "database shop"' <(sim compare 64 -d shop --quick --format json --save /dev/null 2>/dev/null)

sql -c "create database legacy encoding 'WIN1251' locale 'C' template template0"
sql -d legacy -c "create table $(printf 'ж%.0s' {1..40}) ()"
holds "the database's own encoding is used" '.sizes[1] | .encoding == "WIN1251" and .truncated == 0' <(sim audit -d legacy --format json)

for connection in "dbname=none password=s3cret" "dbname=shop password=s3 s3cret" "postgresql://u:s3cret%zz@/shop" \
    "postgresql://u:a@s3cret@/shop?host=$PGHOST" "postgresql://:s3cret/x@/shop" "postgresq://u:s3cret@/shop" "postgresql:///none?password=s3cret" \
    "user=me;password=s3cret" "host=$PGHOST;Pwd=s3cret"; do
    output=$(sim audit --dbname "$connection" 2>&1)
    same "no password shows for $connection" "2 0" "$? $(grep -c s3cret <<<"$output")"
done

sql -c 'create database "x:y/z"' -c 'create role "me@home" login'
says 0 "Audit of database x:y/z" sim audit -d x:y/z --namedatalen 64
says 0 "Audit of database shop" sim audit -d "postgresql://me%40home:p%40ss@/shop?application_name=a%40b" --namedatalen 64
says 0 "Audit of database shop" env -u PGHOST -u PGUSER PGPORT=1 "$simulator" audit -h "$server" -p 5432 -U reader -w -d shop --namedatalen 64
without_input() { "$@" </dev/null; }
PGDATABASE=shop says 0 "Audit of database shop" without_input sim audit --namedatalen 64
says 2 "cannot connect" sim audit -h "$work/nowhere"
says 2 'database "none" does not exist' sim audit -d none

new_name=учет.СведенияОНачисленныхИУплаченныхНалогах
says 1 "with 1 collision" sim audit -d shop --namedatalen 64 <(echo $new_name)

sql -d legacy -c 'create role "роль"' -c 'create role "И"'
sql -c 'create role "Иван"'
says 0 "2 names in another encoding went unchecked" sim audit -d shop --namedatalen 64
says 0 "1 name in another encoding went unchecked" sim audit -d legacy --namedatalen 64
sql -c "create database raw encoding 'SQL_ASCII' locale 'C' template template0"
PGCLIENTENCODING=SQL_ASCII sql -d raw -c "create table $(printf 'ж%.0s' {1..40}) (id serial primary key)"
holds "a name that ends inside a character is read" 'any(.look_cut[]; .name | endswith("ж?"))' <(sim audit -d raw --format json)
sql -d legacy -c 'drop role "роль", "И"'

sql -c "create database trapped"
sql -d trapped -c "create extension citext" -c "alter database trapped set search_path = public, pg_catalog" \
    -c "create view pg_roles as select 1 / 0 as oid"
holds "extensions' objects are marked, whatever the search path" '.objects | any(.extension == "citext" and .kind == "operator")
    and all(.name != "pg_roles" or .extension == "")' <(sql -d trapped -f catcache_sim/input/data/export.sql | sim export --format json)
holds "and can be left out" '.objects < 20' <(sim audit -d trapped --exclude-extensions --format json)

# Every kind, exported, renamed for 24 by the suggested SQL, and exported again.
sql -c "create database kinds"
succeeds "one of each kind is made" sql -d kinds -f tests/postgres/every_kind.sql
same "every kind is exported" "$(sim audit <(printf 'kind,name\nx,x\n') 2>&1 | sed 's/.*the kinds are //; s/, /\n/g; q' | grep -vE 'tablespace|replication_slot' | sort)" \
    "$(sim export -d kinds --format json | jq -r '.objects[].kind' | sort -u)"
sim audit -d kinds --suggest --namedatalen 24 -o "$work/renames.sql" 2>/dev/null
succeeds "the suggested renames run" sql -d kinds -f "$work/renames.sql"
holds "and leave only what SQL cannot rename" '[.sizes[0].cut_without_collision[].kind] == ["parameter", "access_method"] and .sizes[0].refused == [] and .sizes[0].collisions == []' \
    <(sim audit -d kinds --namedatalen 24 --format json)
lacks "no transaction is left open" "open transaction" cat "$server/log"

# Ctrl-C cancels an export that waits for a lock.
waiting() { sql -c "select count(*) from pg_locks where not granted"; }
mkfifo "$work/holder"
sql -d shop <"$work/holder" >/dev/null &
holder=$!
exec 9>"$work/holder"
echo "begin; lock pg_enum;" >&9
until [ "$(sql -c "select count(*) from pg_locks where mode = 'AccessExclusiveLock' and granted")" != 0 ] || ! kill -0 $holder; do sleep 0.05; done
"$simulator" export -d shop >/dev/null 9>&- &
exporter=$!
until [ "$(waiting)" = 1 ] || ! kill -0 $exporter; do sleep 0.05; done
kill -INT $exporter
wait $exporter
for _ in {1..100}; do [ "$(waiting)" = 0 ] || sleep 0.05; done
same "Ctrl-C cancels the query" 0 "$(waiting)"
exec 9>&-
wait $holder

# The server ends the connection while the export waits for a lock.
echo earlier >"$work/kept"
sql -d shop -c begin -c "lock pg_enum" -c "do \$\$ begin
    for attempt in 1..600 loop
        exit when (select count(pg_terminate_backend(pid)) from pg_locks where not granted) > 0;
        perform pg_sleep(0.05);
    end loop; end \$\$" -c commit &
locker=$!
until [ "$(sql -c "select count(*) from pg_locks where mode = 'AccessExclusiveLock' and granted")" != 0 ] || ! kill -0 $locker; do sleep 0.05; done
says 2 "reading database shop failed" sim export -d shop -o "$work/kept"
wait $locker
same "a lost connection leaves earlier output" earlier "$(cat "$work/kept")"
