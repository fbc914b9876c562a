#!/usr/bin/env bash
# The server and the command work as without `record`, and what was recorded survives their troubles.
. tests/postgres/recording.sh

says 7 "1 trace" recorded -- sh -c 'psql -X -c "select 1"; exit 7'
lacks "a command that fails gets no steps for a role" "alter role" eval 'recorded -- psql -X -c "selec 1" 2>&1'
says 2 "nothing was recorded" recorded -- true
says 2 "a replication connection (a walsender) cannot be recorded" recorded -- "$server_bin/pg_recvlogical" --version
says 0 "1 trace" recorded -- psql -X -c "select 1"
says 2 "$work/traces already holds 1 trace" sim record -o "$work/traces" -d shop -- touch "$work/ran"
same "a used folder is refused before the command runs, and kept" "1 no" "$(find "$work/traces" -type f | wc -l) $([ -e "$work/ran" ] || echo no)"
PG_CONFIG=$work/none says 2 "cannot run $work/none" recorded -- true
if [ "$(id -u)" = 0 ]; then
    mkdir -m 700 "$work/private"
    TMPDIR=$work/private says 2 "the server cannot read" recorded -- true
fi
mkdir -m 755 "$work/it's \$a, b"
TMPDIR="$work/it's \$a, b" says 0 "1 trace" recorded -- psql -X -c "select 1"
says 0 "3 traces" recorded -- sh -c 'createdb -T shop copy && dropdb shop && createdb -T copy shop'

# Each session loads what it loads without record, wherever that is set. Each library has a setting.
sql -c "create role admin superuser login" -c "create database other"
cat >"$work/loaded.sh" <<'END'
for role in tester admin; do
    for database in shop other; do
        psql -X -At -U $role -d $database -c "select '$role $database:', string_agg(distinct split_part(name, '.', 1), ' ')
            from pg_settings where name ~ '^(auto_explain|plpgsql|pg_trgm)[.]'"
    done
done
END
loads_the_same() {
    local without
    without=$(sh "$work/loaded.sh")
    same "the libraries of $1" "$2" "$(cut -d'|' -f2 <<<"$without" | paste -sd,)"
    same "are loaded under record too" "$without" "$(recorded -- sh "$work/loaded.sh" 2>/dev/null)"
    same "and all sessions are recorded" 4 "$(find "$work/traces" -type f | wc -l)"
}
preload="set session_preload_libraries ="
sql -c "alter role admin $preload auto_explain, '\$libdir/pg_trgm'" -c "alter database other $preload plpgsql"
loads_the_same "another role and another database" ",plpgsql,auto_explain pg_trgm,auto_explain pg_trgm"
sql -c "alter role admin reset all" -c "alter role tester in database shop $preload pg_trgm" \
    -c "alter system $preload auto_explain" -c "select pg_reload_conf()" >/dev/null
eventually is_true "current_setting('session_preload_libraries') = 'auto_explain'"
loads_the_same "the server, which our own setting hides" "pg_trgm,plpgsql,auto_explain,plpgsql"
PGOPTIONS="-c session_preload_libraries=plpgsql" loads_the_same PGOPTIONS "plpgsql,plpgsql,plpgsql,plpgsql"
# shellcheck disable=SC2016 # for the script
sed -i '1i export PGOPTIONS="--session-preload-libraries=pg_trgm $PGOPTIONS"' "$work/loaded.sh"
loads_the_same "the command's own options" "pg_trgm,pg_trgm,pg_trgm,pg_trgm"
sql -c "drop database other" -c "alter role tester in database shop reset all" \
    -c "alter system reset session_preload_libraries" -c "select pg_reload_conf()" >/dev/null

rm -rf "$work/traces"
"$simulator" record -o "$work/traces" -d shop -- psql -X -c "select pg_sleep(60)" 2>/dev/null &
recorder=$!
eventually is_true "count(*) = 1 from pg_stat_activity where wait_event = 'PgSleep'"
kill -INT $recorder
wait $recorder
same "Ctrl-C keeps the trace" "130 1" "$? $(grep -c '^end' "$work"/traces/*.trace)"
nothing "no file or setting is left" "$(ls -A "$TMPDIR")$(sql -d shop -c "show session_preload_libraries" -c "table pg_db_role_setting")"

# A session that outlives the command, whose parallel workers load its modules anew.
sql -d shop -c "create table many as select generate_series(1, 10000) n"
mkfifo "$work/queries"
says 0 "its backend was still running" recorded -- sh -c "psql -X -q -At <>'$work/queries' >'$work/answers' 2>&1 &
    echo 'select 1;' >'$work/queries'; until [ -s '$work/answers' ]; do sleep 0.05; done"
cat >"$work/queries" <<'END'
set parallel_setup_cost = 0; set parallel_tuple_cost = 0; set min_parallel_table_scan_size = 0;
explain (analyze) select count(*) from many;
\echo finished
\q
END
eventually grep -q finished "$work/answers"
succeeds "its parallel query works" grep -q "Workers Launched: [1-9]" "$work/answers"

# A catalog that the recorder reads at its start is locked, and the login does not need it.
PGAPPNAME=locker sql -d shop -c begin -c "lock pg_ts_parser" -c "select pg_sleep(60)" >/dev/null 2>&1 &
eventually is_true "count(*) = 1 from pg_stat_activity where wait_event = 'PgSleep'"
says 2 "is idle: canceling statement due to lock timeout 42 " recorded -- psql -X -At -c "select 42"
sql -c "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'locker'" >/dev/null
wait

# A file size limit on one backend stands for a full disk.
# shellcheck disable=SC2016 # for psql's shell
limit='\! prlimit --fsize=200000 --pid "$PID"'
[ "$(id -u)" != 0 ] || limit=${limit/prlimit/setpriv --reuid=65534 --regid=65534 --clear-groups prlimit}
cat >"$work/full.sql" <<END
select pg_backend_pid() as pid \gset
\setenv PID :pid
$limit
select count(to_regrole('absent_' || n)), 'answered' from generate_series(1, 50000) n;
END
server_command pg_ctl -m fast -w stop
(trap '' XFSZ && start_server)
output=$(recorded -- sh -c "psql -X -c 'select 1' && psql -X -At -f '$work/full.sql'" 2>&1)
says 0 "0|answered" echo "$output"
says 0 "is incomplete: a write failed" echo "$output"
same "the other backend's trace is whole" "end incomplete" "$(tail -qn1 "$work"/traces/*.trace | cut -f1 | xargs)"
replays

# Traces that cannot be copied are kept, and the manual's command spells them out.
kept=$(recorded -- sh -c "psql -X -c 'select count(to_regrole(user || left(n::text, 0))) from generate_series(1, 9) n' && rmdir '$work/traces'" 2>&1 |
    sed -n 's/.*They are kept in \(.*\), in a shorthand.*/\1/p')
command=$(grep '^awk' docs/recording.md)
(cd "$work" && cp "$kept"/*.trace FILE && sh -c "$command")
says 0 "no mismatch" sim replay "$work/whole.trace"

# A killed backend, after which the server stays down.
sql -c "alter system set restart_after_crash = off" -c "select pg_reload_conf()" >/dev/null
cat >"$work/killed.sql" <<'END'
select pg_backend_pid() as pid, to_regrole('last_words') \gset
\setenv PID :pid
\! kill -KILL "$PID"
END
says 0 "its backend was killed" recorded -- sh -c "psql -X -c 'select 1' && psql -X -f '$work/killed.sql'"
same "the finished backend's trace is whole" "end incomplete" "$(tail -qn1 "$work"/traces/*.trace | cut -f1 | xargs)"
succeeds "the killed one's has its last transaction" grep -q last_words "$work"/traces/*.trace
replays
