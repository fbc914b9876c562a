# shellcheck shell=bash
# Sourced by the recorder's suites. The server runs as another user if we are root.
pg_config=${PG_CONFIG:-pg_config}
. tests/postgres/server.sh
export PG_CONFIG=$pg_config PATH=$server_bin:$PATH TMPDIR=$work/tmp
unset MAKEFLAGS
mkdir -m 755 "$TMPDIR"
sql -c "create database shop" -c "create role clerk login"

recorded() {
    rm -rf "$work/traces"
    sim record -o "$work/traces" -d shop "$@"
}

replays() {
    for trace in "$work"/traces/*.trace; do
        says 0 "no mismatch" sim replay "$trace"
    done
}

# eventually COMMAND...: waits up to a minute for it to succeed.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || return 1
        sleep 0.05
    done
}
is_true() { [ "$(sql -c "select $1")" = t ]; }

# The server finds an installed recorder below $work, since its own folders are not ours to change.
export DESTDIR=$work/root
installed=$DESTDIR$("$pg_config" --pkglibdir)
sql -c "alter system set dynamic_library_path = '$installed:\$libdir'" -c "select pg_reload_conf()" >/dev/null
install_for() { make -s -C catcache_sim/recorder PG_CONFIG="$1" install; }
