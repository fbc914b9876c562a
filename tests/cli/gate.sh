#!/usr/bin/env bash
# shellcheck disable=SC2016 # the dollars are SQL's
# The audit as a gate. tests/postgres/gate.sh runs the same cases on a server.
. tests/harness.sh
. tests/gate.sh

findings() {
    sim audit "$@" --namedatalen 64 --format json 2>/dev/null | jq -r '[.sizes[0].collisions[].effect, (.duplicates[] | "duplicate"),
        (.sizes[0].refused[] | "refused"), (.unread[] | "unread"), (.unsure[] | "unsure"),
        (.sizes[0].cut_without_collision[] | select(.kind == "application_name") | "cut")] | unique | join(" ") | if . == "" then "clean" else . end'
}

# What fails can be accepted, under the strictest gates too.
check_case() {
    same "$3" "$2" "$(findings "$work/case.sql")"
    says "$([ "$1" = runs ] && echo 0 || echo 1)" "At 64" sim audit "$work/case.sql"
    local gates=(--fail-on 'cut,unread' --headroom 9)
    sim audit "$work/case.sql" "${gates[@]}" --format csv >"$work/accepted.csv" 2>/dev/null
    succeeds "accepting $3" sim audit "$work/case.sql" "${gates[@]}" --accept "$work/accepted.csv"
}
each_gate_case check_case

for schema in '${schema}' '{{ index .Options "Schema" }}' ^extschema^; do
    write case.sql "create table $schema.@_a ();" "create table if not exists $schema.@_b ();"
    same "the placeholder $schema" skip "$(findings "$work/case.sql")"
done
write case.sql "create table t (@_a int generated always as (1) virtual, @_b int);"
same "newer grammar" "possible unread" "$(findings "$work/case.sql")"
write case.sql "alter system set synchronous_standby_names = 'any 1 (a, @_b)';"
says 1 "matches no standby's name" sim audit "$work/case.sql"
write case.sql "create table ${long:0:60} (a int primary key);" "alter table ${long:0:60} drop constraint ${long:0:58}_pkey;"
holds "a made-up name is not cut" '.sizes[1].truncated == 0' <(sim audit "$work/case.sql" --format json)
lacks "the text is about 64 alone" "128|smallest" sim audit "$work/case.sql"

write case.sql "create schema s;" "create table s.t ();" "do \$\$ begin execute 'create table s.@_a ()' || ''; execute 'create table s.@_b ()' || ''; end \$\$;"
says 1 "with 1 collision" sim audit "$work/case.sql" --schema s
write case.sql "create table @_a ();" "do \$\$ begin execute 'drop table ' || current_user; end \$\$;" "create table @_b ();"
says 1 "The statement fails. That is, unless the earlier one has gone, because of a statement that was not understood ($work/case.sql:2)" sim audit "$work/case.sql"
write case.sql "create table @_a ();" "create schema s create table @_b ();" "alter table s.@_b set schema public;"
says 1 "with 1 collision." sim audit "$work/case.sql"
write case.sql "create schema s create table p (@_a int);" "create table c (@_b int) inherits (s.p);"
says 1 "of 3 names, 2 cut" sim audit "$work/case.sql" --schema public
write case.sql "-- nothing yet"
says 2 "no all-clear, as there is no statement" sim audit "$work/case.sql"

write case.sql "create table t ();" "drop table t;" "create table t ();" "create table t ();" "create tabel u ();"
sim audit "$work/case.sql" --format csv >"$work/accepted.csv" 2>/dev/null
sed -i '1i -- every line moves' "$work/case.sql"
says 0 "At 64" sim audit "$work/case.sql" --fail-on unread --accept "$work/accepted.csv"
echo "create tabel v ();" >>"$work/case.sql"
says 1 "the exit status is 1 for what was not understood" sim audit "$work/case.sql" --fail-on unread --accept "$work/accepted.csv"

write case.sql "create table @_a ();" "drop table @_a;" "create table @_b ();"
sim audit "$work/case.sql" --format csv >"$work/accepted.csv"
sed -i /drop/d "$work/case.sql"
says 1 "with 1 collision" sim audit "$work/case.sql" --accept "$work/accepted.csv"

# in_order TOOL SKIPPED: the folder of that name makes, drops and makes a table. Any other order, or a down half, shows.
make="create table t ();" drop="drop table t;"
in_order() {
    holds "$1's order" ".order == \"$1\" and (.skipped | length) == $2 and .duplicates + .unsure + .unread + .sizes[0].failing_statements == [] and .objects == 2" \
        <(sim audit "$work/$1" --format json)
}
write Prisma/db/10_a/migration.sql "$make" && write Prisma/db/2_b/migration.sql "$drop" && write Prisma/db/30_c/migration.sql "$make"
in_order Prisma 0
write dbmate/10_a.sql "-- migrate:up" "$make" && write dbmate/2_b.sql "-- migrate:up" "$drop" && write dbmate/30_c.sql "-- migrate:up" "$make"
in_order dbmate 0
write diesel/20310801_a/up.sql "$make" && write diesel/2031-08-20_b/up.sql "$drop" && write diesel/20310901_c/up.sql "$make"
write diesel/20310901_c/down.sql "$make"
in_order diesel 1
write Atlas/atlas.sum && write Atlas/1.sql "$make" && write Atlas/2.sql "-- atlas:checkpoint" "" "$make" && write Atlas/3.sql "$drop" "$make"
in_order Atlas 1
write Flyway/V1.sql "$make" && write Flyway/V2__a.sql "$drop" && write Flyway/afterMigrate__a.sql "$make" && write Flyway/afterClean.sql "$make"
in_order Flyway 1
write goose/1_a.sql "-- +goose Up" "$make" "$drop" "$make" && write goose/old/1_a.sql "-- +goose Up" "$make"
in_order goose 1
write Play/1.sql "# a comment" "# --- !Ups" "$make" "$drop" "# --- !Downs" "$make" && write Play/2.sql "-- !Ups" "$make"
in_order Play 0
write node-pg-migrate/1925000000000_a.sql "-- Up Migration" "$make" "$drop" "$make" "-- Down Migration" "$make"
in_order node-pg-migrate 0
write sqitch/sqitch.plan "%project=p" "t 2031-01-01T00:00:00Z P <p^example.org>" "^v1 2031-01-02T00:00:00Z P" "gone [t] # t" "t [t^v1]"
write sqitch/deploy/t@v1.sql "$make" && write sqitch/deploy/gone.sql "$drop" && write sqitch/deploy/t.sql "$make" && write sqitch/revert/gone.sql "$make"
in_order sqitch 1
write Liquibase/master.yaml "databaseChangeLog:" "  - include: {file: db/more.xml}" "#  - include: {file: a.sql}" "  - includeAll:" "      path: classpath:db/last/"
write Liquibase/more.xml '<databaseChangeLog><!-- <include file="a.sql"/>' '--><changeSet><sqlFile path="z.sql"/>' \
    '<rollback><sqlFile path="a.sql"/></rollback><sqlFile path="y.sql"/></changeSet></databaseChangeLog>'
write Liquibase/z.sql "$make" && write Liquibase/y.sql "$drop" && write Liquibase/last/x.sql "$make" && write Liquibase/a.sql "$make"
in_order Liquibase 1
write guessed/1_a_up.SQL "$make" "$drop" && write guessed/1_a_down.SQL "$make" && write guessed/verify/b.sql.postgres "$make" && write guessed/README
in_order guessed 2

write named/a.sql "create index on t (a);" "$make" && write named/b.sql "$make"
says 0 'table "t" is used' sim audit "$work/named"
says 0 "because of the order of the files, which is a guess" sim audit "$work/named"
write numbered/01_a.sql "$make" && write numbered/02_b.sql "$make"
says 1 "1 name used more than once" sim audit "$work/numbered"
write numbered/01_b.py
says 0 "this migration is not written in SQL" sim audit "$work/numbered"

write psql/main.sql "create schema s; set search_path = s;" "\\ir 'the parts/a.sql'" "create table s.@_b ();"
write "psql/the parts/a.sql" "\\ir b.sql;" "\\q" "$make" "$make" && write "psql/the parts/b.sql" "create table @_a ();"
same "included files are applied, in their includer's session" error "$(findings "$work/psql/main.sql")"
same "and once, if they are inputs too" error "$(findings "$work/psql")"
says 2 "is the input, and would be lost" sim audit "$work/psql/main.sql" --suggest -o "$work/psql/the parts/b.sql"
write psql/main.sql "$make" "\\ir none.sql" "\\cd sub"
holds "an include that is not there" '[.unread[].line] == [2, 3]' <(sim audit "$work/psql/main.sql" --format json)
write psql/main.sql "$make" "\\ir ./main.sql"
same "a file that includes itself" unread "$(findings "$work/psql/main.sql")"

# The included files sort first, and \i goes by the main file's folder.
write sorted/z.sql "\\i b/tables.sql" && write sorted/b/tables.sql "create table t (@_a int);" "\\i a.sql" && write sorted/a.sql "alter table t add @_b int;"
same "a folder's includers come first" error "$(findings "$work/sorted")"
same "and so do a list's" error "$(findings "$work"/sorted/{a,b/tables,z}.sql)"
write sorted/z.sql "/*" "\\ir a.sql" "*/" "create table t (@_a int);"
same "a file that only seemed included is still read" error "$(findings "$work"/sorted/{a,z}.sql)"
write twice/t.inc "$make" && write twice/main.sql "create schema s;" "\\ir t.inc" "set search_path = s;" "\\ir t.inc" "create table s.t ();"
same "a file is applied each time that it is included" duplicate "$(findings "$work/twice/main.sql")"
write twice/main.sql "\\ir t.inc" && write twice/again.sql "\\ir t.inc"
same "for two inputs, with a doubt" unsure "$(findings "$work"/twice/*.sql)"
write twice/main.sql "$drop" "\\ir t.inc"
says 0 "table,public,,t," sim export "$work"/twice/*.sql
write part/1.sql "create table t (@_a int);" && write part/2.sql "alter table t add @_b int;" && write part/reset.sql "$drop" "\\ir 1.sql"
same "numbered files keep their order" "error unread" "$(findings "$work/part")"
write part/reset.sql "create schema s;" "\\ir 1.sql" "set search_path = s;" "$make" "\\ir 2.sql"
same "unless all are included" clean "$(findings "$work/part")"

write early/constraints.sql "alter table t add constraint @_b check (true);" && write early/tables.sql "create table t (constraint @_a check (true));"
same "what a table got before it was made" "possible unsure" "$(findings "$work/early")"
write case.sql "do \$\$ begin execute format('create table @_a (%I int)', 'a'); end \$\$;" "$make"
says 1 "1 cut name" sim audit "$work/case.sql" --fail-on cut
