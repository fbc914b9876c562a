#!/usr/bin/env bash
# shellcheck disable=SC2016 # the variables in quotes are make's, or another shell's
# servers --source with sizes, patches and --regress. Its small tree installs scripts that run the programs of PG_CONFIG.
. tests/harness.sh

pg_config=${PG_CONFIG:-pg_config}
export XDG_CACHE_HOME=$work/cache XDG_STATE_HOME=$work/state PGHOST=$work/nowhere
tree=$work/tree tests=$work/tree/src/test/regress
mkdir -p "$tree"/src/{include,backend/parser} "$tree/bin" "$tests"/{sql,expected}
wrap() { printf '#!/bin/sh\nexec %q "$@"\n' "$1" >"$2" && chmod +x "$2"; }
for program in postgres initdb psql; do
    wrap "$("$pg_config" --bindir)/$program" "$tree/bin/$program"
done
wrap "$(dirname "$("$pg_config" --pgxs)")/../test/regress/pg_regress" "$tests/pg_regress"
wrap /bin/true "$tree/configure"
cd "$tree" || exit
touch src/backend/parser/gram.c
echo '#define NAMEDATALEN 64' >src/include/pg_config_manual.h
printf '%s\n' 'all:' $'\t@touch src/backend/main.o && echo cc main.o -o postgres' \
    'install:' $'\tmkdir -p $(DESTDIR)/pgsql/lib && cp -R bin $(DESTDIR)/pgsql' >Makefile

# add_test NAME SQL OUTPUT
add_test() {
    echo "test: $1" >>"$tests/parallel_schedule"
    printf '%s\n' '\set ECHO none' '\pset tuples_only' '\pset format unaligned' "$2" >"$tests/sql/$1.sql"
    printf '%s\n' '\set ECHO none' "$3" >"$tests/expected/$1.out"
}
add_test table 'create table t (k int primary key); select 1;' 1
add_test plan 'explain (costs off) select * from t;' 'Seq Scan on t'
add_test value 'select 2;' 2
add_test broken 'select 3;' 4
checksums() { find "$tree" -type f -exec sha256sum {} + | sort; }
before=$(checksums)

cd "$work" || exit
change() { diff -u --label "$3src/test/regress/sql/$1.sql" --label "$4src/test/regress/sql/$1.sql" "$tests/sql/$1.sql" <(sed "$2" "$tests/sql/$1.sql"); }
change plan 's/select \* from t/select * from t where k = 1/' a/ b/ >"it's a plan.patch"
change value 's/select 2/select 5/' '' '' | sed 's/$/\r/' >value.patch
change broken 's/select 3/select 4/' a/ b/ >mend.patch

sim servers --source "$tree" 64 "128+it's a plan.patch+value.patch" 128+mend.patch --regress --save saved.json >report.txt 2>errors.txt
same "a test that only a candidate fails is a finding" 1 $?
holds "each arm has its own outcome" '[.arms[].regression | [.passed, (.failed | map([.test, .plan_changed]))]]
    == [[3, [["broken", false]]], [1, [["plan", true], ["value", false], ["broken", false]]], [4, []]]' saved.json
says 0 "fails 2 tests that 64 passes. - The planner chose another plan (1): plan. - The output differs in another way (1): value." cat report.txt
says 0 "128+mend.patch passes every test that 64 passes. - Only the baseline fails (1): broken." cat report.txt
same "the report can be shown again" "$(cat report.txt)" "$(sim report saved.json)"
says 0 "+Index Only Scan using t_pkey on t" cat saved-diffs/2-*.diffs
says 2 "the results are damaged" sim report <(jq 'del(.arms[1].regression.passed)' saved.json)
says 0 "passes every test" sim servers --source "$tree" 128+mend.patch --regress --save saved.json
same "an earlier run's diffs do not stay beside new results" 1-64.diffs "$(ls saved-diffs)"

refuses() { says 2 "$1" sim servers --source "$tree" 256 "256+$2" --regress; }
sed 's/^-select 3/-select 9/' mend.patch >stale.patch
refuses "stale.patch does not apply to src/test/regress/sql/broken.sql: hunk 1 does not fit at line 1" stale.patch
refuses "mend.patch does not apply to src/test/regress/sql/broken.sql: hunk 1 is there already" mend.patch+mend.patch
sed s/broken.sql/absent.sql/ mend.patch >elsewhere.patch
refuses "the source has no src/test/regress/sql/absent.sql" elsewhere.patch
touch empty.patch
says 2 "empty.patch has no changes in it" sim servers --source "$tree" 64+empty.patch --regress
refuses 'there is no patch file "absent.patch"' absent.patch
nothing "nothing was built before a patch was refused" "$(find "$XDG_CACHE_HOME" -maxdepth 3 -name '*-256')"
same "the source is only read" "$before" "$(checksums)"

says 2 "it cannot use --rounds" sim servers --source "$tree" 128 --regress --rounds 3
says 2 "--regress needs every server as a source" sim servers "a=$tree" b="$("$pg_config" --bindir)" --regress
