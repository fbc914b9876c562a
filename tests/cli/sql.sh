#!/usr/bin/env bash
# shellcheck disable=SC2016 # the dollars are SQL's
# SQL and migrations. The answers are those of a PostgreSQL 15 server. In all text, @ is 63 bytes.
. tests/harness.sh
. tests/gate.sh

# finds EXPECTED STATEMENT...: each finding as "line of the earlier, line of the later, effect".
finds() {
    write case.sql "${@:2}"
    same "${*:2}" "$1" "$(sim audit "$work/case.sql" --namedatalen 64 --format json 2>/dev/null | jq -r '[
        (.sizes[0].collisions[], .duplicates[] | "\(.objects[0].line) \(.objects[1].line) \(.effect)"),
        (.sizes[0].refused[] | "\(.line) refused"), (.unread[] | "\(.line) unread")] | if . == [] then "clean" else join(", ") end')"
}

finds "1 2 error" "create table @_a ();" "create view @_b as select;"
finds "1 3 error" "create table Bed ();" 'create table "Bed" ();' "create table bed ();"
finds "1 2 error" 'create table "é" ();' "create table u&\"!00e9\" uescape '!' ();"
finds "1 2 error" "create table t (@_a int," "@_b int);"
finds "2 3 skip" "create table t (a int);" "create index if not exists @_a on t (a);" "create unique index if not exists @_b on t (a);"
finds "1 2 replacement" "create rule @_a as on insert to t do nothing;" "create or replace rule @_b as on update to t do nothing;"
finds "1 2 error" "create policy @_a on t;" "create policy @_b on t;"
finds "1 1 error" "create function f(@_a int, @_b int) returns int language sql return 1;"
finds clean "create function f(@_a int, out @_b int) language sql return 1;"
finds "1 2 skip" "create schema if not exists @_1;" "create schema if not exists @_2;"
finds "1 2 wrong_object" "create table @ as select 1 a;" "drop table if exists @__tmp cascade;"
finds "1 2 wrong_object" "create unique index @_a on t (a);" "drop index if exists @_b;" "create index @_b on t (b);"
finds "2 3 wrong_object" "create table @ (a int);" "create temp table @_stage (a int);" "insert into @ values (1);"
finds clean "create table @ (a int);" "create temp table @_stage (a int) on commit drop;" "insert into @ values (1);"
finds "1 2 error" "create type @ as enum ();" "alter type @ rename to @_old;"
finds "1 1 error" "create table @ (id int, constraint @_pkey primary key (id));"
finds "1 2 merge" "create table p (@_a int);" "create table c (@_b int) inherits (p);"
finds "1 3 error" "create table p (@_a int);" "create table c () inherits (p);" "alter table p add @_b int;"
finds "3 4 error" "create table p (a int) partition by list (a);" "create table c partition of p default;" \
    "alter table p add constraint @_a check (a > 0);" "alter table c add constraint @_b check (a < 9);"
finds "1 refused, 2 refused, 3 refused" "create table t (xmin int);" "create schema pg_x;" "create type e as enum ('@x');" "create view v as select 1 xmin;"

finds clean "create database d;" '\c d' "create table t ();" '\c postgres' "drop database d;" "create database d;" '\c d' "create table t ();"
same "a dropped database takes its tables with it" 1 "$(sim export "$work/case.sql" --namedatalen 64 | grep -c ^table)"

# A catalog and SQL together.
with_catalog() {
    write known.csv kind,schema,parent,name,arguments,inherits "${@:2}"
    write new.sql "$1"
    says 1 "with 1 collision" sim audit "$work/known.csv" "$work/new.sql"
}
with_catalog "create function @_b(cone) returns int language sql return 1;" type,public,,cone,, function,public,,@_a,public.cone,
with_catalog "alter table a.p add @_b text;" table,a,,p,, table,b,,c,,a.p column,b,c,@_a,,
with_catalog "alter table c add @_b text;" table,,,p,, table,,p,c,, column,,p,@_a,,

# Made-up names.
finds "1 3 error" "create table t (id int primary key);" "alter table t rename to u;" "create table t (id int constraint t_pkey primary key);"
finds "1 2 skip" "create table ${long:0:59}_a (id int primary key);" "create index if not exists ${long:0:58}_pkey on u (id);"
finds clean "create index on t (a);" "create index if not exists t_a_idx on t (a);"
finds "1 1 error" "create table t (${long:0:60}_a serial, ${long:0:60}_b serial);"
finds "1 2 error" "create type timerange as range (subtype = time);" "create table timemultirange ();"
finds clean "create table seed ();" "create table _seed ();"
finds "1 2 error" "create table ${long:0:40} (${long:0:30} serial);" "select setval('${long:0:40}_${long:0:30}_seq', 9);"
finds "1 2 skip" "alter table t add constraint @_long unique (a);" "alter table t drop constraint if exists ${long:0:55}_fe3a;"
write made_up.sql "create table plot (id serial primary key, code text unique, a int, b int, check (a < b));" \
    "create index on plot (lower(code), lower(code || 'x')) include (a);" "alter table plot rename to old;" \
    "create table plot (id serial primary key, old int references old);" "create table copy (like old including all);"
same "names are made up in the server's order" "copy copy_code_key copy_lower_lower1_a_idx copy_pkey old plot plot_check plot_code_key plot_id_seq \
plot_id_seq1 plot_lower_lower1_a_idx plot_old_fkey plot_pkey plot_pkey1" \
    "$(sim export "$work/made_up.sql" --namedatalen 64 --format json | jq -r '.objects[] | select(.kind != "column").name' | LC_ALL=C sort -u | xargs)"

# Names that are in no catalog.
finds "1 2 error" "prepare @_a as select 1;" "prepare @_b as select 2;"
finds clean "prepare @_a as select 1;" "deallocate @_a;" "prepare @_b as select 2;"
finds "3 4 wrong_object" "begin;" "savepoint @_a;" "savepoint @_b;" "rollback to @_a;"
finds "2 3 error" "begin;" "declare @_a cursor for select 1;" "declare @_b cursor for select 1;"
finds "1 2 error" "with @_a as (select 1)," "@_b as (select 2) select 3;"
finds "2 3 wrong_object" "create table @ (a int);" "create view v as with @_w as (select 1 a)" "select a from @;"
finds "1 1 error" "create view v as select 1 @_a, 2 @_b;"
finds "1 1 error" "create materialized view v (@, @_b) as select 1, 2;"
finds "1 1 merge" "select 1 @_a, 2 @_b;"
finds clean "create view v as select 1 @_a union all select 2 @_b;"

# A name is free again once it is dropped, renamed or rolled back, and scopes are apart.
finds clean "create index @_a on t (a);" "drop index @_a;" "create index @_b on t (a);"
finds clean "create table @_a ();" "alter table @_a rename to a;" "create table @_b ();"
finds clean "begin;" "create table @_a ();" "rollback;" "create table @_b ();"
finds clean "create table t (a serial);" "create view @_a as select a from t;" "drop table t cascade;" "create table @_b ();"
finds clean "create schema s;" "create table @_a ();" "set search_path = s;" "create table @_b ();"
finds clean "create table @_t (@_c int constraint @_k check (true));" "create function @_f(int) returns int language sql return 1;" \
    "create function @_g(text) returns int language sql begin atomic select 1; end;" "create policy @_p on @_t;" "select @_f(1);"

# Blocks.
add_key() { echo "do \$\$ begin alter table t add constraint $1 foreign key (a) references u; exception when duplicate_object then null; end \$\$;"; }
finds "1 2 skip" "$(add_key @_a)" "$(add_key @_b)"
finds clean "$(add_key @_a)" "$(add_key @_a)"
guarded() { echo "do \$\$ begin if not exists (select from pg_type where typname = '$1') then create type $1 as enum (); end if; end \$\$;"; }
finds "1 2 skip" "$(guarded @_a)" "$(guarded @_b)"
finds clean "$(guarded @_a)" "$(guarded @_a)"
finds "1 3 error" "create table @_a ();" 'do $$ begin' "execute 'create table @_b ()'; end \$\$;"
finds "2 unread" 'do $$ declare i int; begin for i in 1..3 loop' "execute format('create table p_%s ()', i); end loop; end \$\$;"
finds clean "do \$\$ begin execute format('grant select on t to %I', current_user); end \$\$;"
finds "2 unread" "create function f() returns void language plpgsql as 'begin create table t (); end';" "select f();" "select now();"
finds "2 unread, 3 unread" "create table :name ();" "create tabel t ();" '\i other.sql' "insert into t valeus (:x);"

# The text.
finds "2 7 error" '\restrict abc' "create table @_a (a text); /* ; /* ; */ */" "copy @_a from stdin;" "create table @_c ();" "'" '\.' "create table @_b (a text default E'\\';')"
write case.sql "create table @_a ();" "create table @_b ();"
says 1 "$work/case.sql:2: error: table \"${long}_b\" is cut to \"$long\", the stored name of table \"${long}_a\" ($work/case.sql:1). The statement fails." sim audit "$work/case.sql"
from_pipe() { sed 's/$/\r/' "$work/case.sql" | iconv -t UTF-16 | gzip | sim audit; }
says 1 "Read standard input as SQL" from_pipe
while IFS='|' read -r dialect statement; do
    says 2 ":1: this is SQL for $dialect" sim audit <(echo "$statement")
done <<'END'
MySQL|CREATE TABLE `t` (`id` int);
MySQL|CREATE TABLE t (id int NOT NULL AUTO_INCREMENT);
SQL Server|CREATE TABLE [dbo].[t] ([id] int);
SQL Server|CREATE TABLE t (a nvarchar(20));
Oracle|CREATE TABLE t (a VARCHAR2(20));
END
finds clean "create table t (number int, go int, nvarchar text);"
says 2 ":2: the quote that opens here is never closed" sim audit <(printf "create table t ();\nselect 'a;\n")
says 2 "the limit of 500 nested brackets" sim audit <(printf 'select %s1;' "$(printf '(%.0s' {1..600})")
says 2 "the limit of 10,000 operators" sim audit <(printf 'select %s1;' "$(printf '1+%.0s' {1..20000})")

# Gates.
write cut.sql "create table @_a ();" "select 1 as ${long/g/G}x;" "create table ${long:0:60} ();"
says 0 "identifier \"${long}x\" is cut to" sim audit "$work/cut.sql"
says 1 "the exit status is 1 for 2 cut names at 64" sim audit "$work/cut.sql" --fail-on cut
write room.sql "create table ${long:0:60} ();"
says 0 "all 1 name fit" sim audit "$work/room.sql" --headroom 3
says 1 "1 name without 4 bytes to spare" sim audit "$work/room.sql" --headroom 4
write unread.sql "create tabel t ();"
says 2 "nothing in $work/unread.sql was understood" sim audit "$work/unread.sql"
write unread.sql "create tabel t ();" "create table u ();"
says 0 "this is no all-clear, as 1 statement was not understood" sim audit "$work/unread.sql"
says 1 "the exit status is 1 for what was not understood" sim audit "$work/unread.sql" --fail-on unread
write case.sql "create table @_a ();" "create table @_b ();"
sim audit "$work/case.sql" --format csv >"$work/accepted.csv"
says 0 "accepted" sim audit "$work/case.sql" --accept "$work/accepted.csv"

# Folders. Each comes out clean, with one table left, only in the right order and without its down halves.
first="create table @_a ();" second="alter table @_a rename to a" third="create table @_b (); drop table a;" down="create table undone ();"
write flyway/V2__a.sql "$first" && write flyway/x/V2.1__b.sql "$second" && write flyway/V10__c.sql "$third" && write flyway/U10__c.sql "$down"
write prisma/1_a.sql/migration.sql "$first" && write prisma/2_b/migration.sql "$second" && write prisma/3_c/migration.sql "$third"
write drizzle/z.sql "$first" && write drizzle/y.sql "$second" "--> statement-breakpoint" "$third" && write drizzle/old.sql "$down"
write drizzle/meta/_journal.json '{"entries": [{"tag": "z"}, {"tag": "y"}]}'
write goose/9_a.sql "-- +goose Up" "$first" "$second" "-- +goose Down" "$down" && write goose/10_b.sql "-- +goose Up" "$third"
write dbmate/1_a.sql "-- migrate:up" "$first" "$second" "-- migrate:down" "$down" && write dbmate/2_b.sql "-- migrate:up" "$third"
write migrate/1_a.up.sql "$first" "$second" && write migrate/1_a.down.sql "$down" && write migrate/02_scale_down.sql "$third"
for tool in flyway prisma drizzle goose dbmate migrate; do
    says 0 "with 0 collisions" sim audit "$work/$tool"
    same "$tool's history" "${long}_b" "$(sim export --catalog "$work/$tool" --format json | jq -r '.objects[].name')"
done
says 0 "passed over 1 file" sim audit "$work"/migrate/*.sql
says 2 "holds no .sql files" sim audit "$work/drizzle/meta"

# With other inputs and commands.
says 1 "the stored name of table \"${long}_old\"" sim audit <(echo "${long}_old") <(echo "create table ${long}_new ();")
holds "footprint takes SQL" '.tables == 3 and .indexes == 7' <(sim footprint --catalog "$work/made_up.sql" --format json)
same "export cuts a catalog too" "$long" "$(sim export <(printf '%s\n' "$long"_{a,b}) --namedatalen 64 --format json | jq -r '.objects[].name')"
