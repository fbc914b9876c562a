#!/usr/bin/env bash
# An installed recorder: for an ordinary role, and when it does not fit the server.
# Usage: record_installed.sh [PG_CONFIG of another minor release]. Without one, headers are forged.
. tests/postgres/recording.sh

as_clerk() { psql -X -At -U clerk -d shop "$@"; }

# forged NUMBER: a pg_config whose headers are the server's, but for their version.
forged() {
    local folder=$work/forged-$1 headers
    headers=$("$pg_config" --includedir-server)
    cp -r "$headers" "$folder"
    sed --in-place "s/^#define PG_VERSION_NUM .*/#define PG_VERSION_NUM $1/" "$folder/pg_config.h"
    cat >"$folder/pg_config" <<END
#!/bin/sh
case \$1 in
--includedir-server) echo '$folder' ;;
--version) echo 'PostgreSQL ${2:-$(($1 / 10000)).$(($1 % 10000))}' ;;
*) exec '$pg_config' "\$@" ;;
esac
END
    chmod +x "$folder/pg_config"
    echo "$folder/pg_config"
}

# The steps that record prints are run as they stand, with a command in their midst.
sql -c "alter role clerk set session_preload_libraries = auto_explain"
says 0 "These steps record such a role" eval 'recorded -- psql -X -U clerk -c "select 1"; [ $? = 2 ]'
says 2 "recording needs a superuser" recorded -U clerk -- true
recorded -U clerk -- true 2>&1 | sed -n '/^role=/,$p' |
    sed "s/^# Run your command.*/psql -X -U clerk -d shop -c \"select to_regrole('by_clerk'), to_regrole('has_' || count(*)) from pg_settings where name = 'auto_explain.log_analyze'\"; sleep 1/" >"$work/steps.sh"
says 3 'could not access file "catcache_recorder"' bash -e -c "sudo() { :; }; . '$work/steps.sh'"
says 0 42 as_clerk -c "select 42"
sources_before=$(find catcache_sim/recorder)
traces=$(bash -e -c "sudo() { \"\$@\"; }; . '$work/steps.sh'" | tail -n 1)
succeeds "the role's lookups are recorded" grep -q by_clerk "$traces"/*.trace
succeeds "and it loads its own libraries meanwhile" grep -q has_1 "$traces"/*.trace
sql -c "alter role clerk reset all"
says 0 "no mismatch" sim replay "$traces"/*.trace
same "the files are ours alone" "600 $(id -u)" "$(stat -c '%a %u' "$traces"/*.trace)"
nothing "no setting is left" "$(sql -c "table pg_db_role_setting")"
same "installing leaves nothing among the sources" "$sources_before" "$(find catcache_sim/recorder)"
PG_CONFIG=$work/none says 0 "1 trace" recorded -- psql -X -c "select 1"

says 0 "PG_CONFIG='$(realpath "$server_bin/pg_config")'" eval 'PG_CONFIG='"''"' recorded -U clerk -- true; true'

mkdir -m 1733 "$work/drop"
sql -c "alter role clerk in database shop set session_preload_libraries = catcache_recorder" -c "alter role clerk set catcache_recorder.directory = '$work/absent'"
says 2 "Note that clerk has session_preload_libraries=catcache_recorder" recorded -U clerk -- true
says 0 "is idle: it cannot make its file: No such file or directory 42" as_clerk -c "select 42"
sql -c "alter role clerk set catcache_recorder.directory = '$work/drop'"
PGOPTIONS="-c catcache_recorder.directory=$TMPDIR" as_clerk -c "select 1" >/dev/null 2>&1
nothing "the role cannot choose where the server writes" "$(find "$TMPDIR" -maxdepth 1 -name '*.trace')"
rm -f "$work"/drop/*

# The server has been upgraded, or the headers have.
number=$(sql -c "show server_version_num")
other=${1:-$(forged $((number % 10000 > 0 ? number - 1 : number + 1)))}
versions="it was built for $("$other" --version | cut -d' ' -f1,2), and the server is $((number / 10000)).$((number % 10000))"
installed_here() { DESTDIR=$work/other install_for "$1" && mv "$work/other$("$1" --pkglibdir)"/catcache_recorder.so "$installed"; }
installed_here "$other"
says 0 "is idle: $versions HINT: Install it again, with this server's own pg_config. 42" as_clerk -c "select 42"
PG_CONFIG=$other says 2 "$versions" recorded -- true
PG_CONFIG=$other says 2 "Set PG_CONFIG to the server's own" recorded -- true
says 0 "1 trace" recorded -- psql -X -c "select 1"

installed_here "$(forged "$number" 99devel)"
says 0 "is idle: it does not know PostgreSQL" as_clerk -c "select 42"
nothing "an idle recorder writes no file" "$(ls "$work/drop")"
nothing "no backend has died" "$(grep 'terminated by signal' "$server/log")"
