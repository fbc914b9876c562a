#!/usr/bin/env bash
# The command servers, on installed programs. PGHOST names the suite's own server, which it must not touch.
pg_config=$(command -v "${PG_CONFIG:-pg_config}")
. tests/postgres/server.sh

TMPDIR="$work/it's temporary, and $(printf '%0100d' 0) is too long for a socket"
export TMPDIR XDG_CACHE_HOME=$work/cache XDG_STATE_HOME=$work/state
mkdir -m 777 "$TMPDIR"
pair=(old="$server_bin" new="$server_bin")
leftovers() {
    ls -A "$TMPDIR"
    find /proc/[0-9]*/cwd -maxdepth 0 -lname "$TMPDIR/*" 2>/dev/null
    pgrep -af "[p]gbench.*$work"
}

sim servers "${pair[@]}" --rounds 1 --quick --save "$work/saved.json" >"$work/report.txt" 2>"$work/errors.txt"
holds "the default workloads" '[.comparisons[] | select(.config == "new" and .baseline == "old").workload] | join(" ")
    == "select-only tpcb-like init orm partitions introspection catalog-scan temp-tables ddl connect"' "$work/saved.json"
holds "initialization is timed to its end: 100,000 rows cost more than ten transactions" '.measurements | .[6].ns_per_op > 10 * .[3].ns_per_op' "$work/saved.json"
holds "a new backend faults its pages in, and one with a pinned heap does not, however many partitions it plans" \
    '.measurements | map({(.workload): .page_faults_per_op}) | add | .connect > 100 and .partitions < 5' "$work/saved.json"
holds "the server's size is its own" ".arms[0].namedatalen == $(sql -c 'show max_identifier_length') + 1" "$work/saved.json"
catalog_bytes=$(sql -c "select sum(pg_total_relation_size(oid)) from pg_class where oid < 12000 and relkind = 'r'")
holds "the catalog is about as large as a new one" ".measurements[0].catalog_bytes / $catalog_bytes | . > 0.95 and . < 1.1" "$work/saved.json"
same "the report can be shown again" "$(cat "$work/report.txt")" "$(sim report "$work/saved.json")"
holds "one binary has no luck against itself" '.arms[0].binary == .arms[1].binary and all(.comparisons[]; .layout_percent == null)' "$work/saved.json"
steady='.settings.rounds = 12 | .rounds = [.rounds[0] | .samples[].ns_per_op = 1000 | .samples[1].ns_per_op = 1020 | limit(12; repeat(.))]'
changed() { sim report <(jq "$steady | $1" "$work/saved.json") "${@:2}"; }
says 1 "new on select-only is at least 2.0% slower" changed . --fail-if-slower 1
says 0 "so the intervals between different binaries are that much wider" changed '.arms[1].binary = "other"' --fail-if-slower 1
holds "different binaries, or those of an earlier release's results, get no verdict that layout could explain" \
    '.comparisons[0] | [.verdict, .rounds_needed, (.low, .high | . * 1000 | round)] == ["inconclusive", null, 990, 1051]' <(changed 'del(.arms[].binary)' --format json)
holds "a server tells how it was built" ".arms[0].compiled_with == \"$("$pg_config" --cflags | grep -o -- '-O[^ ]*' | tail -n 1), assertions $(sql -c 'show debug_assertions')\"" "$work/saved.json"
says 0 "WARNING: new was built with -O0, assertions on, and old with" changed '.arms[1].compiled_with = "-O0, assertions on"'
lacks "real times are not called a model's" model cat "$work/report.txt"
lacks "plots leave out what was not measured" '-?nan' sim report "$work/saved.json" --format html
fits_terminal "the report" cat "$work/report.txt"
holds "a chore in one round of twelve counts in full" '.comparisons[0] | (.ratio * 1000 | round) == 1640 and .verdict != "equivalent"' \
    <(changed '.rounds[].samples[1].ns_per_op = 1000 | .rounds[4].samples[1].ns_per_op = 8680' --format json)
first_workload='.workloads |= .[:1] | .measurements |= .[:3] | .rounds[].samples |= .[:3]'
says 0 "inconclusive +0.98 KiB" sim report <(jq "$first_workload"' | .measurements[] |= (.cache_bytes = if .config == "new" then 2000 else 1000 end)' "$work/saved.json")
nothing "a success leaves nothing" "$(leftovers)"

# The script works only after the set-up, and with the setting. It has no line end or semicolon.
printf '\xef\xbb\xbf\\ir beside.sql\r\n' >"$work/setup.sql"
echo 'create table mine as select 1 as one;' >"$work/beside.sql"
printf '%s' "select pg_sleep(0.01 * one / (current_setting('work_mem') = '7MB')::int) from mine" | iconv -t UTF-16 >"$work/a@b.sql"
sim servers "${pair[@]}" --rounds 1 --quick --setup "$work/setup.sql" --setting work_mem=7MB --script "$work/a@b.sql" --format json >"$work/own.json" 2>"$work/errors.txt"
holds "waiting counts as wall time, and not as the backend's" '.measurements | length == 3 and all(.workload == "a@b.sql" and .wall_ns_per_op > 5e6 and .ns_per_op < .wall_ns_per_op / 2)' "$work/own.json"

if [ "$(sql -c 'show server_version_num')" -ge 140000 ]; then
    echo "select sum(used_bytes) from pg_backend_memory_contexts where name in ('CacheMemoryContext', 'index info', 'relation rules');" >"$work/memory.sql"
    sql -f "$work/memory.sql" >/dev/null
    used=$(sql -f "$work/memory.sql" -f "$work/memory.sql" | tail -n 1)
    sim servers "${pair[@]}" --rounds 1 --quick --script "$work/memory.sql" --format json >"$work/memory.json" 2>"$work/errors.txt"
    holds "cache memory is what such a backend says of itself, $used" ".measurements[0].cache_bytes / $used | . > 0.97 and . < 1.03" "$work/memory.json"
fi

says 1 "new on select-only is at least" sim servers "${pair[@]}" --quick --workload select-only --inject 400 --fail-if-slower 20

echo 'select * from absent;' >"$work/bad.sql"
says 2 'bad.sql on old: pgbench exited' sim servers "${pair[@]}" --script "$work/bad.sql"
says 2 'bad.sql:1: ERROR: relation "absent" does not exist' sim servers "${pair[@]}" --setup "$work/bad.sql"
says 2 'unrecognized configuration parameter "nonsense"' sim servers "${pair[@]}" --setting nonsense=1
echo 'select pg_sleep(100);' >"$work/hangs.sql"
says 2 "gave no answer in 3 s" sim servers "${pair[@]}" --script "$work/hangs.sql" --timeout 3
nothing "a failure leaves nothing" "$(leftovers)"
echo 'select 1 / count(*) from pg_prepared_statements' >"$work/prepared.sql"
says 0 "in the prepared protocol" sim servers "${pair[@]}" --script "$work/prepared.sql" -M prepared --quick --rounds 1
says 2 "division by zero" sim servers "${pair[@]}" --script "$work/prepared.sql" --quick --rounds 1
echo "select 1 / (current_setting('data_checksums') = 'on' and coalesce(current_setting('io_method', true), 'sync') = 'sync')::int, sum(n) from generate_series(1, 100) n" >"$work/few.sql"
sed s/100/600/ "$work/few.sql" >"$work/many.sql"

# Each of the tables is loaded when it is first met, which takes as long as several runs of the script.
echo "select format('create table t%s (k int primary key)', n) from generate_series(1, 200) n \\gexec" >"$work/tables.sql"
printf '%s\n' '\set n random(1, 200)' 'select * from t:n where k = 1' >"$work/any.sql"
echo 'select * from t100 where k = 1' >"$work/one.sql"
sim servers "${pair[@]}" --setup "$work/tables.sql" --script="$work"/{few,many,any,one}.sql --instructions --quick --rounds 1 \
    --save "$work/counted.json" >/dev/null 2>"$work/errors.txt"
holds "instructions are the same for one binary, and follow the work" '[.measurements[].instructions_per_op]
    | (.[1] / .[0] - 1 | fabs) < 0.001 and ((.[3] - .[0]) / 500 | . > 100 and . < 2000)' "$work/counted.json"
holds "they are those of the steady state" '[.measurements[].instructions_per_op] | .[6] / .[9] < 1.03' "$work/counted.json"
same "the profiles are kept" 8 "$(grep -l '^totals: [1-9]' "$work"/counted-profiles/callgrind.out.* | wc -l)"
planted() {
    sim report <(jq '.measurements[1].functions += [{name: "<copy>", caller: "oper", instructions: 5000, l1_misses: 7, l2_misses: 0}]' "$work/counted.json") "$@"
}
says 0 "<copy> the operator cache +5,000 +7 0" planted
says 0 "&lt;copy&gt;, for the operator cache</text>" planted --format html
holds "the functions add up to the difference" '.comparisons[0].functions[0].name == "<copy>" and
    ((.comparisons[0].functions | map(.added_instructions) | add) - 5000 - .measurements[1].instructions_per_op + .measurements[0].instructions_per_op | fabs) < 1' \
    <(planted --format json)

# Two backends, of which each tells how long its statement took of the CPU.
cat >"$work/command.sh" <<'END'
for backend in 1 2; do
    psql -Xq -c 'set client_min_messages = log' -c 'set log_statement_stats = on' -c 'select count(*) from generate_series(1, 500000)' 2>&1 |
        sed -n 's/^!.\[\([0-9.]*\) s user, \([0-9.]*\) s system total.*/\1 \2/p' | tail -n 1
done | xargs >>"$0.said"
END
sim servers "${pair[@]}" --quick --rounds 1 --format json -- sh "$work/command.sh" >"$work/command.json" 2>"$work/errors.txt"
read -r least most <<<"$(awk '{ print ($1 + $2 + $3 + $4) * 1e9 }' OFMT=%.0f "$work/command.sh.said" | sort -n | sed -n '1p; $p' | xargs)"
holds "a command costs what all its backends say that they took, $least to $most" \
    ".measurements | length == 3 and all(.workload == \"command\" and .ns_per_op > $least and .ns_per_op < 1.5 * $most)" "$work/command.json"
says 2 "5000 the last line" sim servers "${pair[@]}" -- sh -c 'seq 5000 >&2; echo the last line; exit 3'
says 2 "sh or something that it started was still running after 2 s" sim servers "${pair[@]}" --timeout 2 -- sh -c 'sleep 100 &'
says 2 "command never connected to the server" sim servers "${pair[@]}" -- true
says 2 'unknown protocol "fast"' sim servers "${pair[@]}" --protocol fast
says 2 "cannot run $work/postgres" sim servers old="$server_bin" new="$work"
says 2 "give a server as LABEL=PATH" sim servers "$server_bin" "$server_bin"
says 2 "the label old is taken" sim servers old="$server_bin" old="$server_bin"
says 2 "--namedatalen needs --source" sim servers "${pair[@]}" --namedatalen 128

"$simulator" servers "${pair[@]}" -- sh -c "touch '$work/started'; exec psql -c 'select pg_sleep(100)'" >/dev/null 2>&1 &
driver=$!
until [ -e "$work/started" ] || ! kill -0 $driver; do sleep 0.01; done
kill -TERM $driver
wait $driver
same "an interrupt shows in the status" 143 $?
nothing "an interrupt leaves nothing" "$(leftovers)"

if [ "$(id -u)" = 0 ]; then
    install "$simulator" "$work/catcache_sim"
    says 0 "select-only" as_ordinary_user "$work/catcache_sim" servers "${pair[@]}" --workload select-only --quick --rounds 1 --save /dev/null

    # An installation and a TMPDIR that only root can enter.
    mkdir -m 700 "$work/private"
    cp -RL --parents "$server_bin" "$("$pg_config" --pkglibdir)" "$("$pg_config" --sharedir)" "$work/private" 2>/dev/null
    TMPDIR=$work/private says 0 "the clusters go in /tmp" sim servers old="$server_bin" new="$work/private/$server_bin" --workload select-only --quick --rounds 1
fi

mkdir -p "$work/source/src/include"
says 2 "this is not PostgreSQL's source" sim servers --source "$work/source" --namedatalen 128
echo '#define NAMEDATALEN 64' >"$work/source/src/include/pg_config_manual.h"
printf '%s\n' '#!/bin/sh' "echo \"error: I saw \$(cat src/include/*.h)\"" 'seq 1000' 'exit 1' >"$work/source/configure"
chmod +x "$work/source/configure"
BISON=absent_bison says 2 "building it needs absent_bison" sim servers --source "$work/source" --namedatalen 128
says 2 "to compare sources, give each as LABEL=PATH" sim servers --source "$work/source" --source "$work/source" --namedatalen 128
says 2 "error: I saw #define NAMEDATALEN 128" sim servers --source "$work/source" --namedatalen 128,64
says 2 "A stock build needs at least 41" sim servers --source "$work/source" --namedatalen 32
same "the user's tree is as it was" "#define NAMEDATALEN 64" "$(cat "$work"/source/src/include/*)"

same "the server in PGHOST was not touched" "0 3" "$(sql -F ' ' -c "select count(*), (select count(*) from pg_database) from pg_class where relname ~ '^(pgbench|mine)'")"
