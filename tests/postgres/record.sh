#!/usr/bin/env bash
# What the recorder writes: every event, and nothing else.
. tests/postgres/recording.sh

CC="cc -std=c89" install_for "$pg_config" # it names its own standard; record would build it each time
sql -c "create database legacy encoding 'LATIN1' locale 'C' template template0"
pgbench -i -q shop 2>/dev/null
sql -d shop -c 'create table "odd	name
 " (a int)' -c "create type mood as enum ('glad')"

outcomes_of() { awk -F'\t' -v cache="$1" -v key="$2" '$2 == cache && $6 == key { print $3 }' "$work"/traces/*.trace | xargs; }

cat >"$work/known.sql" <<'END'
select to_regrole('nobody_here'), to_regrole('nobody_here'), to_regrole('nobody_here');
select to_regrole('clerk'), to_regrole('clerk');
alter role clerk connection limit 5;
select to_regrole('clerk');
select * from "odd	name
 ";
select count(to_regtype('none_' || n)) from generate_series(1, 500) n;
select pg_has_role(repeat('x', 70)::text::name, 'usage');
select 'sad'::mood;
END
says 0 "1 trace in $work/traces" recorded -- psql -X -q -f "$work/known.sql"
replays
same "a failed lookup is loaded once" "negative_load negative_hit negative_hit" "$(outcomes_of AUTHNAME nobody_here)"
same "a changed row is loaded again" "load hit hit load" "$(outcomes_of AUTHNAME clerk)"
same "each of 500 names is tried in two schemas" 1000 "$(grep -cP '^search\tTYPENAMENSP\tnegative_load\t.*\tnone_' "$work"/traces/*.trace)"
succeeds "odd bytes are escaped" grep -qF 'odd\x09name\x0a\x20' "$work"/traces/*.trace
table=$(sql -d shop -c "select oid from pg_class where relname like 'odd%'")
succeeds "a row found by oid has its name's length" grep -qP "^search\tRELOID\tload\t\w+\t\d+/10\t$table\$" "$work"/traces/*.trace
succeeds "the relation cache is listed" grep -qxP "relation\t$table\tr\t1\t10\t1" "$work"/traces/*.trace
succeeds "it ends with its time and bytes" grep -qP '^end\tcpu_ns=\d{6,}\tused_bytes=\d{6,}\t' "$work"/traces/*.trace
same "the files are ours alone" "600 $(id -u)" "$(stat -c '%a %u' "$work"/traces/*.trace)"
same "results are as without it" "$(psql -X -q -d shop -f "$work/known.sql" 2>&1)" "$(recorded -- psql -X -q -f "$work/known.sql" 2>&1 | grep -v '^catcache_sim')"

# A trace that lacks events may still replay, so each kind is counted.
sql -d shop -c "create function pair(int) returns int language sql as 'select 1'" \
    -c "create function pair(text) returns int language sql as 'select 2'" -c "create table counted ()"
cat >"$work/counted.sql" <<'END'
select count(to_regproc('pair' || left(n::text, 0))) from generate_series(1, 100) n;
select count(to_regproc('unheard_of_' || n % 20)) from generate_series(1, 60) n;
select count(to_regrole('absent_' || n % 30)) from generate_series(1, 120) n;
select count(to_regtype('mood' || left(n::text, 0))) from generate_series(1, 50) n;
END
says 0 "1 trace" recorded -- psql -X -q -f "$work/counted.sql"
replays
tally() { grep -P "$1" "$work"/traces/*.trace | cut -f1,3 | sort | uniq -c | xargs; }
same "a list with members" "99 list hit 1 list load 2 member load" "$(tally '\tPROCNAMEARGSNSP\t.*\tpair(\t|$)')"
same "empty lists" "40 list hit 20 list load" "$(tally '\tPROCNAMEARGSNSP\t.*\tunheard_of_')"
same "rows that are not there" "90 search negative_hit 30 search negative_load" "$(tally '\tAUTHNAME\t.*\tabsent_')"
same "a row that is" "49 search hit 1 search load" "$(tally "\tTYPENAMENSP\t.*\tmood\t2200$")"

# The operators were counted under gdb, as a server's calls of make_oper_cache_key.
cat >"$work/operators.sql" <<'END'
select 1 + 2 * -n, n in (1, 2), n between 1 and 2, nullif(n, 1), n is distinct from 1 from generate_series(1, 3) n;
with one as (select 'a' || 'b' as t) select (t, 1) < ('c', 2) from one where exists (select where t like 'a%');
prepare twice(int) as select $1 * 2;
execute twice(1); execute twice(2);
END
figure() { grep -hoP "\t$1=\K\d+" "$work"/traces/*.trace; }
says 0 "1 trace" recorded -- psql -X -q -f "$work/operators.sql"
same "each operator that is parsed counts once, and no catalog was queried" "13 0 0" "$(figure operators) $(figure scanned_names) $(figure copied_names)"
same "and so does each statement, and the one that is prepared" 6 "$(figure statements)"
cat >"$work/held.sql" <<'END'
begin;
declare one cursor for select 1 + 2;
create temp table two as select 1 + 2 * 3;
explain select 1 + 2 + 3 + 4 + 5;
explain (analyze) create temp table eight as select 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9;
rollback;
END
says 0 "1 trace" recorded -- psql -X -q -f "$work/held.sql"
same "so does one in a statement that holds a query" 15 "$(figure operators)"

says 0 "1 trace" recorded -- psql -X -q -c "select 1, 2, 3" -c "select n, n + 1 from generate_series(1, 9) n order by 2"
same "the columns of each node's result are filled" $((3 + 2 + 2)) "$(figure filled_columns)"
sql -d shop <<<"select format('create table cold_%s (a int, b int, c int)', n) from generate_series(1, 40) n \gexec"
says 0 "1 trace" recorded -- psql -X -q -f <(printf 'select from cold_%s;\n' 1 1 {2..40} 40 1)
same "a relation is cold when it is new, or after many others" $((3 * 41)) "$(figure cold_columns)"
union=$(printf 'select a, b from cold_%s union all ' {1..15})
says 0 "1 trace" recorded -- psql -X -q -c "$union select 1, 2" -c "$union select 1, 2"
same "in a large plan, so are the columns that are filled, and recent relations" "0 $((2 * 17 * 2)) $((2 * 15 * 3))" \
    "$(figure filled_columns) $(figure large_plan_columns) $(figure cold_columns)"
rows=$(sql -d shop -c "select count(*) from pg_attribute")
says 0 "1 trace" recorded -- psql -X -q -c "select max(attlen) from pg_attribute" -c "select max(attlen) from pg_attribute"
same "each scan is a long one after its first rows" "$((2 * 2048)) $((2 * (rows - 2048)))" "$(figure scanned_names) $(figure long_scan_names)"
by_index=(-c "set enable_seqscan = off" -c "set enable_bitmapscan = off" -c "prepare few as select max(attlen) from pg_attribute where attrelid = 'cold_1'::regclass" -c "execute few")
says 0 "1 trace" recorded -- psql -X -q "${by_index[@]}"
once=$(figure scanned_names)
says 0 "1 trace" recorded -- psql -X -q "${by_index[@]}" -c "execute few"
same "of a table's three columns and six system columns, an index fetches eight after the first" $((once + 8)) "$(figure scanned_names)"
rows=$(sql -d shop -c "select count(*) from pg_class")
sorted="select relname, relam from pg_class order by relpages"
says 0 "1 trace" recorded -- psql -X -q -c "$sorted" -c "select pg_sleep(1.1)" -c "begin; $sorted; $sorted; commit" -c "select max(relam) from pg_class"
same "names are scanned and sorted, whenever the server reports its statistics" "$((4 * rows)) $((3 * rows))" "$(figure scanned_names) $(figure copied_names)"
says 0 "1 trace" recorded -- psql -X -q -c "set enable_sort = off" -c "select attname, max(attlen) from pg_attribute group by 1"
same "a hashed aggregate copies one name for each group" "$(sql -d shop -c "select count(distinct attname) from pg_attribute")" "$(figure copied_names)"
sql -d shop -c "create table snapshot as select table_schema, table_name, ordinal_position from information_schema.columns limit 100"
says 0 "1 trace" recorded -- psql -X -q -c "select count(*) from snapshot" -c "insert into snapshot values ('a', 'b', 1)" -c "select table_name from snapshot order by 1"
same "a user's table with names counts as a catalog does" "402 101 2" "$(figure scanned_names) $(figure copied_names) $(figure written_names)"
rows=$(recorded -- psql -X -q -At -c begin -c "create table unkept (a int, b int)" -c "alter table unkept rename a to c" \
    -c "select sum(n_tup_ins + n_tup_upd - n_tup_hot_upd) from pg_stat_xact_sys_tables where relname in ('pg_class', 'pg_attribute', 'pg_type')" -c rollback 2>/dev/null)
same "the rows that DDL writes are those that the server counts, even if it is rolled back" "$rows" "$(figure written_names)"

# Another backend's changes: 7 to one row, then so many while ours is stopped that the queue overflows.
{
    for _ in 1 2 3 4 5 6 7; do
        echo "select to_regclass('counted');"
        echo "\\! PGOPTIONS= psql -X -q -c 'alter table counted set (fillfactor = 50)'"
    done
    echo "select count(to_regrole('absent_' || n)) from generate_series(1, 30) n;"
    printf '%s\n' 'select pg_backend_pid() as pid \gset' '\setenv PID :pid' "\\! kill -STOP \$PID"
    for table in a b c; do echo "\\! PGOPTIONS= psql -X -q -c 'create table wide_$table ($(seq -f 'c%g int' -s, 1500))'"; done
    printf '%s\n' "\\! kill -CONT \$PID" "select to_regrole('absent_1');"
} >"$work/changes.sql"
says 0 "1 trace" recorded -- psql -X -q -f "$work/changes.sql"
replays
hash=$(awk -F'\t' '$2 == "RELNAMENSP" && $6 == "counted" && $7 == 2200 { print $4; exit }' "$work"/traces/*.trace)
same "each change drops the row" "7 7" "$(grep -cP "^invalidate\tRELNAMENSP\t-\t$hash\t1$" "$work"/traces/*.trace) $(grep -cP "^search\tRELNAMENSP\tload\t$hash" "$work"/traces/*.trace)"
same "an overflow empties a cache" "1 negative_load negative_load" "$(grep -cP '^reset\tAUTHNAME\t-\t0+\t3\d$' "$work"/traces/*.trace) $(outcomes_of AUTHNAME absent_1)"

# An invalidation that comes while a list's load waits for its catalog drops the other lists.
cat >"$work/locker.sql" <<'END'
begin;
lock pg_operator;
create operator <#> (leftarg = int, rightarg = int, function = int4pl);
do $$ begin while not exists (select from pg_locks where not granted) loop perform pg_sleep(0.01); end loop; end $$;
commit;
END
cat >"$work/waiter.sql" <<END
select to_regoper('<@>');
\! PGOPTIONS= psql -X -q -f '$work/locker.sql' & until PGOPTIONS= psql -X -d postgres -At -c "select mode from pg_locks where relation = 2617" | grep -q Exclusive; do sleep 0.01; done
select to_regoper('<%>'), to_regoper('<@>');
END
says 0 "1 trace" recorded -- psql -X -q -f "$work/waiter.sql"
replays
same "the first list is loaded again" "2 list load" "$(tally '\tOPERNAMENSP\t.*\t<@>$')"

# Large caches without a callback, whose rows this backend changes, and then another one.
{
    seq -f "create type e%g as enum ('a', 'b');" 600
    seq -f "select 'a'::e%g;" 600
    for n in {1..600}; do echo "alter type e$n rename value 'a' to 'c'; select 'c'::e$n;"; done
    for n in {1..150}; do printf '%s\n' "\\! PGOPTIONS= psql -X -q -c \"alter type e$n rename value 'c' to 'd'\"" "select 'd'::e$n;"; done
} >"$work/enums.sql"
says 0 "1 trace" recorded -- psql -X -q -o /dev/null -f "$work/enums.sql"
replays
same "each change drops its row, and the trace is whole" "750 end" \
    "$(grep -cP '^invalidate\tENUMOID\t-\t\w+\t1$' "$work"/traces/*.trace) $(tail -n 1 "$work"/traces/*.trace | cut -f1)"

says 0 "the recorder missed 1 load" recorded -- psql -X -c "select has_schema_privilege(repeat('x', 70), 'usage')" -c "select 1"

# Changes, errors and rollbacks, in two backends at once.
for seed in 1 2; do awk -v seed=$seed -v count=300 -f tests/postgres/histories.awk >"$work/$seed.sql"; done
says 0 "4 traces" recorded -- sh -c "psql -X -q -f '$work/1.sql' & psql -X -q -f '$work/2.sql'; wait; pg_dump -s >/dev/null;
    psql -X -c 'vacuum full pg_class' -c 'analyze' -c '\\df+ pg_catalog.a*' >/dev/null"
replays
says 0 "number of transactions actually processed: 4000/4000" recorded -- pgbench -n -t 4000 shop
replays
holds "a long trace is compared, as a share of its backend" '(.workloads[0] | .backend_ns_per_op > 100 and .kind == "recorded") and [.workloads[].backends] == [2]
    and .comparisons[0].cache_bytes > .comparisons[0].baseline_cache_bytes' \
    <(sim compare 64 512 --trace "$work/traces" --quick --save /dev/null --format json 2>/dev/null)
says 0 "1 trace" sim record -o "$work/legacy" -d legacy -- psql -X -c "select to_regclass('café')"
says 0 "no mismatch" sim replay "$work"/legacy/*.trace

says 0 "is incomplete: it reached the limit of events" recorded --max-events 300 -- psql -X -q -f "$work/known.sql"
says 0 "is incomplete: it reached the limit of events" sim replay "$work"/traces/*.trace
