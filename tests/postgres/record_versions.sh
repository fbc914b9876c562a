#!/usr/bin/env bash
# The recorder's suites on each of several servers, and on each pair of minor releases among them.
# Usage: record_versions.sh PG_CONFIG...
major_of() { "$1" --version | sed 's/[^0-9]*\([0-9]*\).*/\1/'; }

status=0
for server in "$@"; do
    export PG_CONFIG=$server
    for suite in record record_safety record_installed; do
        tests/postgres/$suite.sh || status=1
    done
    for other in "$@"; do
        if [ "$(major_of "$other")" = "$(major_of "$server")" ] && [ "$other" != "$server" ]; then
            echo "With the headers of $("$other" --version):"
            tests/postgres/record_installed.sh "$other" || status=1
        fi
    done
done
exit $status
