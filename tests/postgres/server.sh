# shellcheck shell=bash
# Sourced to start a private server, which listens only on a socket in the suite's own folder.
. tests/harness.sh

server_bin=$("${PG_CONFIG:-pg_config}" --bindir)
server=$work/server
mkdir -m 700 "$server"
[ "$(id -u)" != 0 ] || chown 65534 "$server" # the server will not run as root
unset "${!PG@}"
export PGHOST=$server PGPORT=5432 PGUSER=tester PGDATABASE=postgres PGCLIENTENCODING=UTF8

server_command() { (cd "$server" && as_ordinary_user "$server_bin/$1" -D "$server/data" "${@:2}" >"$work/server.out" 2>&1); }
before_exit() { server_command pg_ctl -m immediate -w stop; }
sql() { "$server_bin/psql" -X -q -At -v ON_ERROR_STOP=1 "$@"; }

start_server() {
    server_command pg_ctl -w -l "$server/log" start \
        -o "-k '$server' -c listen_addresses= -c fsync=off -c max_locks_per_transaction=1024 -c client_min_messages=warning"
}

if ! server_command initdb -U tester -A trust -E UTF8 --locale=C --no-sync || ! start_server; then
    cat "$work/server.out" "$server/log"
    exit 1
fi
echo "PostgreSQL $(sql -c 'show server_version')"

load_probe() {
    [ -e "$work/probe.so" ] || install -m 644 "$BUILD/postgres/probe.so" "$work/probe.so"
    sql -d "$1" -v probe="$work/probe.so" -f tests/postgres/probe.sql
}
