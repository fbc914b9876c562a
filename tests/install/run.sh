#!/usr/bin/env bash
# What a packager and a user do, in a clone outside the checkout. The clone has what is committed.
. tests/harness.sh

source_tree="$work/source tree"
prefix=$work/prefix
in_clone() { fresh_make -C "$source_tree" CFLAGS=-Og "$@"; } # nothing here is timed
if [ -e .git ]; then
    succeeds "cloning" git -c safe.directory='*' clone --quiet "file://$PWD" "$source_tree"
else
    mkdir "$source_tree" && tar -c --exclude=./build . | tar -x -C "$source_tree"
fi

# The docs' example of the hook, under pre-commit itself, in a project of its own.
in_project() { (cd "$work/project" && env -u MAKEFLAGS -u BUILD PRE_COMMIT_HOME="$work/hooks" CFLAGS=-O0 setsid -w "$@"); }
if [ -e .git ] && ! command -v catcache_sim >/dev/null; then
    git init --quiet "$work/project" && mkdir -p "$work/project/db/migrations"
    sed -n '/^repos:/,/args:/p' docs/sql.md | sed -E "s|repo: .*|repo: $source_tree|; s|rev: [0-9a-f]{40}|rev: $(git -C "$source_tree" rev-parse HEAD)|" \
        >"$work/project/.pre-commit-config.yaml"
    echo "create table t ();" >"$work/project/db/migrations/1.psql" && in_project git add .
    says 0 "Building catcache_sim" in_project pre-commit run --verbose
    echo "create table t ();" >"$work/project/db/migrations/2.psql" && in_project git add .
    says 1 "1 name used more than once" in_project pre-commit run
fi

succeeds "the library needs no pkg-config" in_clone lib single-file NAMEDATALEN=41 PKG_CONFIG=false
succeeds "one size installs, even where there is a space" in_clone install-lib NAMEDATALEN=41 DESTDIR="$work/stage" PREFIX="/opt/a b"
PKG_CONFIG_PATH="$work/stage/opt/a b/lib/pkgconfig" says 0 '-I/opt/a\ b/include -DPGNAME_DATALEN=41' pkg-config --cflags pgname41
cp -r "$source_tree/build/single" "$work/single"

# A compiler that opens its output and then kills its process group, which set -m makes the build's own.
cat >"$work/killed-cc" <<'END'
#!/bin/sh
case $1 in --version | -dumpmachine) exec cc "$1" ;; esac
[ ! -e "$0.fired" ] || exec cc "$@"
for output; do :; done
: >"$output" >"$0.fired"
kill -KILL 0
END
chmod +x "$work/killed-cc"
(set -m; in_clone lib JOBS=1 CC="$work/killed-cc" & wait) >/dev/null 2>&1
succeeds "the build was killed" test -e "$work/killed-cc.fired"
succeeds "the next one works" in_clone lib CC="$work/killed-cc"
same "and leaves no object empty" 0 "$(find "$source_tree/build" -name '*.o' -empty | wc -l)"

in_clone clean
in_clone compare CONFIGS="64 128" ARGS="--quick --workload ddl" CFLAGS=-O0 >"$work/first.txt" 2>&1 &
says 0 "raw samples saved" in_clone compare CONFIGS="64 128" ARGS="--quick --workload ddl" CFLAGS=-O0
wait $!
verdict "two builds at once both work" $? "$(cat "$work/first.txt")"

# Each change of flags, size or source must reach the worker; no change must rebuild nothing.
worker=$source_tree/build/workers/64/worker
built() { stat -c %y "$worker"; }
succeeds "make" in_clone CFLAGS="-O0 -DFIRST"
before=$(built)
code() { objdump -d "$worker.o" | cut -s -f2 | sha256sum; }
code_at_O0=$(code)
in_clone CFLAGS="-O0 -DFIRST" 2>/dev/null
same "nothing is rebuilt without cause" "$before" "$(built)"
succeeds "make with other flags" in_clone
succeeds "the old flags are gone" test "$before" != "$(built)" -a "$(grep -c FIRST "$worker")" = 0
same "the compiler part, and not CFLAGS, decides all the code that is timed" "$code_at_O0" "$(code)"
before=$(built)
touch "$source_tree/catcache_sim/model/links.h"
says 0 '"namedatalen": 64' "$source_tree/build/bin/catcache_sim" run --workload ddl --format json
succeeds "a header's change is seen" test "$before" != "$(built)"

printf 'axis = compiler\nflags = -fno-ident\n' >"$source_tree/configs/levelless.part"
holds "a compiler part with no level gets -O2, and not that of CFLAGS" '.arms[1].flags == "-O2 -fno-ident"' \
    <(in_clone compare CONFIGS="64 64+levelless" ARGS="--quick --rounds 1 --workload ddl --format json" 2>/dev/null)
rm "$source_tree/configs/levelless.part"

# The worked example of docs/contributing.md, file for file.
for file in catcache_sim/model/name_hashes/fnv.c configs/fnv.part; do docs_file docs/contributing.md $file >"$source_tree/$file"; done
says 0 "64+fnv" in_clone compare CONFIGS="64+strlen 64+fnv" ARGS="--quick --workload lookup"
rm "$source_tree"/{catcache_sim/model/name_hashes/fnv.c,configs/fnv.part}

engines=catcache_sim/worker/workloads
docs_file docs/contributing.md $engines/one_row.c >"$source_tree/$engines/one_row.c"
echo 'ENGINE(one_row)' >>"$source_tree/$engines/engines.def"
docs_file docs/contributing.md 'shipped[]' | sed -i '/^} shipped\[\] = {/r /dev/stdin' "$source_tree/catcache_sim/compare/workers/shipped.c"
says 0 "one-row (stress test): a search for one row" in_clone compare CONFIGS="64 64" ARGS="--quick --workload one-row --stats --save $work/engine.json"
says 0 "one-row (stress test)" "$source_tree/build/bin/catcache_sim" report "$work/engine.json" --format html
says 0 "does not describe its table" in_clone run ARGS="--workload one-row --stats"
rm "$source_tree/$engines/one_row.c"
sed -i '/one_row/d' "$source_tree/$engines/engines.def" "$source_tree/catcache_sim/compare/workers/shipped.c"

# A table's source is renamed after it was built.
tables=catcache_sim/model/tables
for name in first second; do
    rm -f "$source_tree/$tables/first.c" && cp "$source_tree/$tables"/{chained,$name}.c
    printf '\357\273\277axis = table \r\nsource = %s # as an editor may leave it\r\n' $tables/$name.c >"$source_tree/configs/mine.part"
    says 0 "Configuration 64+mine" in_clone run CONFIG=64+mine ARGS="--workload ddl"
    succeeds "and that is what was built" grep -q "source table $tables/$name.c" "$source_tree/build/workers/64+mine/worker"
done
rm "$source_tree"/{$tables/second.c,configs/mine.part}

says 0 "What does another NAMEDATALEN cost" in_clone compare ARGS="--quick"
says 0 "Configuration 128" in_clone run NAMEDATALEN=128 ARGS="--workload ddl"
succeeds "make install" in_clone install PREFIX="$prefix" CONFIGS=41
succeeds "make deb" in_clone deb
succeeds "make dist" in_clone dist
mv "$source_tree"/build/pgname*.{deb,tar.gz} "$work"
tar -xf "$work"/pgname-*.tar.gz -C "$work"
succeeds "the tarball has all that the clone has" diff -r -x .git -x build -x .pre-commit-hooks.yaml "$source_tree" "$work"/pgname-*/
rm -rf "$source_tree"

. tests/install/embedding.sh

mkdir -m 777 "$work/home"
cp tests/data/migration.csv "$work/home"
as_user() { (cd "$work/home" && as_ordinary_user env -u XDG_STATE_HOME HOME="$work/home" "$@"); }
works_installed() {
    holds "$1 compares with shuffled layouts" '(.comparisons | length) == 4 and .settings.fixed_layout_reason == ""' \
        <(as_user "$1" compare --quick --workload pgbench --format json 2>/dev/null)
    says 0 "Footprint of migration.csv" as_user "$1" footprint --catalog migration.csv
    says 1 "with 7 collisions" as_user "$1" audit --catalog migration.csv
}
works_installed "$prefix/bin/catcache_sim"
for study in $("$prefix/bin/catcache_sim" list studies); do
    succeeds "the study $study is installed" as_user "$prefix/bin/catcache_sim" compare --study "$study" --quick --rounds 1
done
says 0 "Configuration 41" as_user "$prefix/bin/catcache_sim" run 41 --workload ddl
nothing "the manual has no faults" "$(man --warnings -l "$prefix/share/man/man1/catcache_sim.1" 2>&1 >/dev/null)"
says 0 "--fail-if-slower PERCENT" man -l "$prefix/share/man/man1/catcache_sim.1"

# shellcheck source=catcache_sim/support/options/completion.bash
. "$prefix/share/bash-completion/completions/catcache_sim"
completed() {
    COMP_WORDS=("$prefix/bin/catcache_sim" "$@") COMP_CWORD=$#
    _catcache_sim
    echo "${COMPREPLY[*]}"
}
same "completion" "footprint|--rounds|smgr|64+simplehash|markdown" \
    "$(completed foo)|$(completed compare --ro)|$(completed compare --study sm)|$(completed run 64+si)|$(completed audit --format m)"

# dpkg installs it into a root of its own, which has the machine's list of packages but not its files.
root=$work/root
mkdir -p "$root/var/lib/dpkg"
awk '/^$/ || /^(Package|Status|Version|Architecture|Multi-Arch|Provides|Maintainer|Description):/' /var/lib/dpkg/status |
    sed 's/^Status: .* installed$/Status: install ok installed/' >"$root/var/lib/dpkg/status"
succeeds "the package installs" env PATH="$PATH:/usr/sbin:/sbin" dpkg --root="$root" --force-not-root --log=/dev/null --install "$work"/pgname_*.deb
works_installed "$root/usr/bin/catcache_sim"

succeeds "the tarball builds, and passes its tests" fresh_make -C "$work"/pgname-*/ check-size NAMEDATALEN=64 CFLAGS=-Og
succeeds "make uninstall" fresh_make -C "$work"/pgname-*/ uninstall PREFIX="$prefix"
nothing "it leaves no file" "$(find "$prefix" ! -type d)"

mkdir "$work/bare"
for tool in dirname grep; do ln -s "$(command -v $tool)" "$work/bare"; done
says 1 "Please install these with your system's package manager: a C11 compiler (Debian: gcc)" env PATH="$work/bare" .make/setup.sh build
nothing "setup does nothing when all is there" "$(.make/setup.sh build 2>&1)"
