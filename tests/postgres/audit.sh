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

# The first of each pair is in a catalog or in SQL, and the second is in SQL.
statements() { sql -c "select filled(statement, schema, parent, name) || ';' from objects where side = $1 order by pair"; }
statements 1 >"$work/first.sql"
statements 2 >"$work/second.sql"
sql -c "copy (select kind, subkind, schema, case when has_parent then parent end as parent, name, arguments
              from objects where side = 1 order by pair) to stdout (format csv, header)" >"$work/first.csv"
for first in first.csv first.sql; do
    same "collisions of $first with second.sql" "$(sql -c "select pair from verdicts where second_fails order by pair")" \
        "$(sim audit "$work/$first" "$work/second.sql" --namedatalen 64 --format json |
            jq -r '.sizes[0].collisions[].stored | ltrimstr("p") | split("_")[0]' | sort -nu)"
done

# Both say "fine", "conflict" or "refused".
server_says() {
    case $(sql "$@" 2>&1 >/dev/null | grep -m1 ERROR) in
    '') echo fine ;;
    *'already exists'* | *'more than once'* | *'conflicts with inherited'* | *'has different type'*) echo conflict ;;
    *reserved* | *unacceptable* | *'system column'* | *'too long'* | *'invalid enum label'*) echo refused ;;
    *) echo "an error that is not about a name" ;;
    esac
}
audit_says() {
    sim audit --namedatalen 64 --format json "$@" | jq -r '[
        (select(.sizes[0].collisions + .duplicates != []) | "conflict"), (select(.sizes[0].refused != []) | "refused"),
        (select(.unread != []) | "unread")] | if . == [] then "fine" else join(" and ") end'
}

# Databases, primary keys and ranges do not fit that scheme.
# agree DESCRIPTION FIRST_SQL SECOND_SQL FIRST_ROWS SECOND_ROW
long=greenhouse_irrigation_controller_calibration_history_archive_by
agree() {
    local expected
    expected=$(server_says -c "$2" -c "$3")
    same "$1" "$expected" "$(printf '%s\n' kind,schema,parent,name,subkind "$4" "$5" | audit_says)"
    [[ $1 != *": "* ]] || same "$1, with the second in SQL" "$expected" \
        "$(audit_says <(printf '%s\n' kind,schema,parent,name,subkind "$4") <(echo "$3;"))"
}
agree "two databases" "create database ${long}a" "create database ${long}b" "database,,,${long}a," "database,,,${long}b,"
agree "a database and a role" "select" "create role ${long}c" "database,,,${long}a," "role,,,${long}c,"
agree "a primary key and a view" "alter table two.t add constraint ${long}a primary key (a)" "create view two.${long}b as select" \
    "constraint,two,t,${long}a,primary_key" "view,two,,${long}b,"
agree "a primary key and a range" "select" "create type two.${long}c as range (subtype = int)" \
    "constraint,two,t,${long}a,primary_key" "type,two,,${long}c,range"
agree "a view's columns" "select" "create view two.v as select 1 as ${long}a, 2 as ${long}b" "column,two,v,${long}a," "column,two,v,${long}b,"
for modes in "in in" "in out" "out out" "inout in" "inout out"; do
    read -r first second <<<"$modes"
    agree "parameters $modes" "begin" "set check_function_bodies = off; create procedure p($first ${long}a int, $second ${long}b int) language sql as ''" \
        "parameter,,p,${long}a,$first" "parameter,,p,${long}b,$second"
done
for child in "create table c () inherits (p)" "create table c partition of p default"; do
    [[ $child == *default ]] && shape=("partition by list (a)" partitioned) || shape=("" "")
    tables=$'table,,,p,'"${shape[1]}"$'\ntable,,p,c,'
    agree "$child: checks" "begin; create table p (a int constraint ${long}a check (a > 0)) ${shape[0]}; $child" \
        "alter table c add constraint ${long}b check (a < 9)" "$tables"$'\n'"constraint,,p,${long}a,check" "constraint,,c,${long}b,check"
    for level in row statement; do
        agree "$child: $level triggers" "begin; create table p (a int) ${shape[0]}; $child;
            create trigger ${long}a after insert on p for each $level execute function noop()" \
            "create trigger ${long}b after insert on c execute function noop()" \
            "$tables"$'\n'"trigger,,p,${long}a,${level/row/}" "trigger,,c,${long}b,statement"
    done
done
same "a parent in another schema" \
    "$(server_says -c "begin; create table one.p (); create table two.c (${long}a int) inherits (one.p)" -c "alter table one.p add ${long}b text")" \
    "$(audit_says <(printf '%s\n' kind,schema,parent,name,inherits table,one,,p, table,two,,c,one.p "column,two,c,${long}a,") <(echo "alter table one.p add ${long}b text;"))"
for name in xmin xmax cmin cmax ctid tableoid oid; do
    agree "a table's $name" "begin" "create table r ($name int)" "table,,,r," "column,,r,$name,"
    agree "a view's $name" "begin" "create view r as select 1 as $name" "view,,,r," "column,,r,$name,"
    agree "a materialized view's $name" "begin" "create materialized view r as select 1 as $name" "view,,,r,materialized" "column,,r,$name,"
    agree "a composite type's $name" "begin" "create type r as ($name int)" "type,,,r,composite" "column,,r,$name,"
done
for object in "schema pg_x" "schema pgx" "role pg_x" "role public" "role none" "role PG_x" "sequence pg_x"; do
    agree "the $object" "begin" "create ${object% *} \"${object#* }\"" "${object% *},,,${object#* }," ""
done
operator=$(printf '#%.0s' {1..63})
agree "an operator that fits" "begin" "create operator $operator (rightarg = int, function = int4um)" "operator,,,$operator," ""
agree "a long operator" "begin" "create operator $operator# (rightarg = int, function = int4um)" "operator,,,$operator#," ""
agree "replication slots" "select pg_create_physical_replication_slot('${long}a')" "select pg_create_physical_replication_slot('${long}b')" \
    "replication_slot,,,${long}a," "replication_slot,,,${long}b,"
mkdir "$server"/{one,two} && chown --reference="$server" "$server"/{one,two}
agree "tablespaces" "create tablespace ${long}a location '$server/one'" "create tablespace ${long}b location '$server/two'" \
    "tablespace,,,${long}a," "tablespace,,,${long}b,"

sql -c "create type feeling as enum ()" -c 'create type "t[1]" as enum ()' -c 'create type "t[2]" as enum ()'
while IFS='|' read -r first second; do
    create() { echo "create function $1($2) returns int language sql as 'select 1'"; }
    row() { printf 'function\t%s\t "%s"\n' "$1" "${2//\"/\"\"}"; }
    catalog=$'kind\tname\targuments\ntype\tfeeling\t\n'$(row "${long}a" "$first")
    expected=$(server_says -c begin -c "$(create "${long}a" "$first")" -c "$(create "${long}b" "$second")")
    same "f($first) and f($second)" "$expected" "$({ echo "$catalog" && row "${long}b" "$second"; } | audit_says)"
    same "f($first), and f($second) in SQL" "$expected" "$(audit_says <(echo "$catalog") <(create "${long}b" "$second"))"
done <<'END'
feeling|public.feeling
public.feeling|feeling
"feeling"|FEELING
dec(5, 2)|numeric
float(24)|real
float(25)|real
float(25)|float8
int array|_int4
variadic int[]|int[3][3]
in int|int
n int, out m int|integer
char varying(3)|national character varying
nchar|char
"char"|char
interval day to second(3)|interval
timestamp(3) with time zone|timestamptz
timestamp|timestamptz
double precision default 1.5|float
"t[1]"|"t[2]"
int|int[]
END

# Every character, as the server converts it.
sql -c "create function width_in(text, name) returns int language plpgsql as
    'begin return length(convert_to(\$1, \$2)); exception when untranslatable_character then return 0; end'" \
    -c "create table letters as select chr(n) as letter from generate_series(160, 65533) n where n not between 55296 and 57343 and n <> 65279
        union all select U&'\304B\309A' union all select U&'\00E6\0300' union all select U&'\+020089'"
sql -c "select 'name' union all select repeat('x', 16) || letter from letters" >"$work/letters.txt"
for encoding in EUC_JP EUC_JIS_2004 EUC_CN EUC_KR EUC_TW WIN1255 WIN1258 WIN1251 WIN874 LATIN1 ISO_8859_7 ISO_8859_8; do
    held=$(sql -c "select letter from letters where width_in(letter, '$encoding') > 0" | LC_ALL=C sort)
    ours=$(sim audit "$work/letters.txt" --namedatalen 16 --database-encoding $encoding --format json |
        jq -r '.sizes[0].collisions[].names[][16:]' | LC_ALL=C sort)
    same "$encoding: characters that only the server holds, and only we" "$([ $encoding = EUC_TW ] && echo 56 || echo 0) 0" \
        "$(LC_ALL=C comm -23 <(echo "$held") <(echo "$ours") | wc -l) $(LC_ALL=C comm -13 <(echo "$held") <(echo "$ours") | wc -l)"
done

agree "a long label" "select" "create type mood as enum ('${long}x')" "type,public,,mood,enum" "enum_label,public,mood,${long}x,"
