#!/usr/bin/env bash
# Runs one fuzzer from its seeds. A failing input is left beside it. Usage: run.sh FUZZER OPTION...
set -euo pipefail
name=$(basename "$1")
corpus=$1.corpus
rm -rf "$corpus"
mkdir "$corpus"

case $name in
identifier) sed -n 's/^parse\t/00/p' tests/regress/input/identifiers.names | split -l 1 - "$corpus/" ;;
trace)
    head -n 30 tests/data/pgbench-tpcb.trace >"$corpus/searches"
    sed -n '1p; /^invalidate/p; /PROCNAMEARGSNSP/p' tests/data/pgbench-init.trace | sed -n '1,5p' >"$corpus/invalidations"
    printf '%b\n' '# catcache-trace 2 postgres=18.3 namedatalen=128 encoding=UTF8' 'search\tAUTHNAME\tload\t0\t200/4\ta\\x09b' \
        'relation\t16384\tr\t2\t5\t9' 'end\tcpu_ns=9\tused_bytes=9\tallocated_bytes=9\trecorder_bytes=1' >"$corpus/ended"
    ;;
catalog)
    cp tests/data/migration.csv "$corpus"
    sed -n '1p; /pg_authid/p; /aclinsert/p' catcache_sim/input/data/postgres-18.csv | tr , ';' >"$corpus/semicolons"
    head -n 5 tests/data/migration.csv | iconv -f UTF-8 -t UTF-16 >"$corpus/wide"
    printf 'Title\n\nname\nalpha\n"be,ta"\n' >"$corpus/list"
    ;;
sql)
    awk -v seed=1 -v count=400 -f tests/postgres/histories.awk | tail -n 400 | split -l 20 - "$corpus/"
    split -l 12 tests/postgres/every_kind.sql "$corpus/kinds"
    printf '%s\n' '-- +goose Up' '\c x' "copy t from stdin; /* a */" '1' '\.' "insert into U&\"\\0061\" values (E'\\''), (\$a\$ \$a\$);" >"$corpus/psql"
    cp tests/sql/gate/*.sql "$corpus"
    ;;
schema) head -c 900 tests/data/hashname.tsv | gzip | split -b 81 - "$corpus/" ;;
results) jq -c 'del(.comparisons, .controls, .answer) | .rounds |= .[:1]' tests/data/results-format-1.json >"$corpus/saved" ;;
esac

if setarch "$(uname -m)" -R "$1" "$corpus" -timeout=10 -rss_limit_mb=1500 -malloc_limit_mb=500 -max_len=6000 -artifact_prefix="$1-" "${@:2}" >"$1.log" 2>&1; then
    echo "fuzz $name: $(tail -n 1 "$1.log")"
else
    tail -n 40 "$1.log"
    exit 1
fi
