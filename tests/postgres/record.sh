#!/usr/bin/env bash
# The recorder, in a server that runs as another user if we are root.
pg_config=${PG_CONFIG:-pg_config}
. tests/postgres/server.sh
export PG_CONFIG=$pg_config PATH=$server_bin:$PATH TMPDIR=$work/tmp
mkdir -m 755 "$TMPDIR"

sql -c "create database shop" -c "create role clerk login" -c "create database legacy encoding 'LATIN1' locale 'C' template template0"
pgbench -i -q shop 2>/dev/null
sql -d shop -c 'create table "odd	name
 " (a int)' -c "create type mood as enum ('glad')"

recorded() {
    rm -rf "$work/traces"
    sim record -o "$work/traces" -d shop "$@"
}
replays() {
    for trace in "$work"/traces/*.trace; do
        says 0 "no mismatch" sim replay "$trace"
    done
}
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

# Changes, errors and rollbacks, in two backends at once.
for seed in 1 2; do awk -v seed=$seed -v count=300 -f tests/postgres/histories.awk >"$work/$seed.sql"; done
says 0 "4 traces" recorded -- sh -c "psql -X -q -f '$work/1.sql' & psql -X -q -f '$work/2.sql'; wait; pg_dump -s >/dev/null;
    psql -X -c 'vacuum full pg_class' -c 'analyze' -c '\\df+ pg_catalog.a*' >/dev/null"
replays
says 0 "number of transactions actually processed: 4000/4000" recorded -- pgbench -n -t 4000 shop
replays
holds "a long trace is compared, as a share of its backend" '(.workloads[0] | .backend_ns_per_op > 100 and .kind == "recorded") and (.workloads | length) == 2
    and .comparisons[0].cache_bytes > .comparisons[0].baseline_cache_bytes' \
    <(sim compare 64 512 --trace "$work/traces" --quick --save /dev/null --format json 2>/dev/null)
says 0 "1 trace" sim record -o "$work/legacy" -d legacy -- psql -X -c "select to_regclass('café')"
says 0 "no mismatch" sim replay "$work"/legacy/*.trace

says 0 "incomplete, as a limit was reached" recorded --max-events 300 -- psql -X -q -f "$work/known.sql"
says 0 "is incomplete: it reached the limit of events" sim replay "$work"/traces/*.trace
says 7 "1 trace" recorded -- sh -c 'psql -X -c "select 1"; exit 7'
says 2 "nothing was recorded" recorded -- true
says 2 "recording needs a superuser" recorded -U clerk -- true
PG_CONFIG=$work/none says 2 "cannot run $work/none" recorded -- true
if [ "$(id -u)" = 0 ]; then
    mkdir -m 700 "$work/private"
    TMPDIR=$work/private says 2 "the server cannot read" recorded -- true
fi

rm -rf "$work/traces"
"$simulator" record -o "$work/traces" -d shop -- psql -X -c "select pg_sleep(60)" 2>/dev/null &
recorder=$!
until [ "$(sql -c "select count(*) from pg_stat_activity where wait_event = 'PgSleep'")" = 1 ] || ! kill -0 $recorder; do sleep 0.05; done
kill -INT $recorder
wait $recorder
same "Ctrl-C keeps the trace" "130 1" "$? $(grep -c '^end' "$work"/traces/*.trace)"
nothing "no file or setting is left" "$(ls -A "$TMPDIR")$(sql -d shop -c "show session_preload_libraries" -c "table pg_db_role_setting")"
