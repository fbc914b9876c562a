#!/usr/bin/env bash
# Builds PostgreSQL for `catcache_sim servers`, in the folder CACHE.
# Usage: build.sh CACHE identify SOURCE NAMEDATALEN "" [PATCH]...  prints the name of its installation there
#        build.sh CACHE STEP SOURCE NAMEDATALEN NAME [PATCH]...    the steps: copy configure compile install
#        build.sh CACHE try SOURCE NAMEDATALEN NAME [PATCH]...     fails if a patch does not apply
#        build.sh CACHE prune COUNT                                keeps so many installations
# SOURCE is a tree or a tarball, and is only read. A NAMEDATALEN of 0 leaves its own.
#
# An installation is named for all that went into it, and never changes. All sources of one size
# pass through one work tree, so that make compiles only what sets each apart from the last.
set -euo pipefail
export LC_ALL=C
unset MAKEFLAGS MAKELEVEL MFLAGS DESTDIR NAMEDATALEN
step=$2 source=$3 namedatalen=${4:-} name=${5:-} patches=("${@:6}")
manual_header=src/include/pg_config_manual.h
kept_work_trees=4

# Make does not notice a change to these, nor a source that has gone.
build_system='/(GNU)?[Mm]akefile[^/]*$|\.(mk|in|pm)$|^\./(configure$|config/|src/template/)'

checksums_in() { (cd "$1" && find . -name .git -prune -o -xtype f -print0 | sort -z | xargs -0r sha256sum); }

toolchain() {
    cat "$script"
    ${CC:-cc} --version || true
    echo "${CC:-}|${CFLAGS:-}|${CPPFLAGS:-}|${LDFLAGS:-}|${COPT:-}|${PROFILE:-}"
}

short_hash() { sha256sum | cut -c 1-16; }

contents() {
    if [ -d "$source" ]; then checksums_in "$source"; else cat "$source"; fi
    local file
    for file in "${patches[@]}"; do sha256sum <"$file"; done
}

identify() { { toolchain && contents; } 2>&1 | short_hash | sed "s/\$/-$namedatalen/"; }

prune() {
    newest() { find . -maxdepth 1 -type d -name "$1" -printf '%T@ %f\n' | sort -rn | cut -d ' ' -f 2; }
    { newest '[0-9a-f]*-[0-9]*' | tail -n "+$((source + 1))" && newest 'work-*' | tail -n "+$((kept_work_trees + 1))"; } | xargs rm -rf
}

require_tools() {
    local tool tools=("${CC:-cc}" make) missing=()
    [ -e src/backend/parser/gram.c ] || tools+=(perl "${BISON:-bison}" "${FLEX:-flex}")
    [ ${#patches[@]} = 0 ] || tools+=(patch)
    for tool in "${tools[@]}"; do
        command -v "${tool%% *}" || missing+=("$tool")
    done
    [ ${#missing[@]} = 0 ] || { echo "error: building it needs ${missing[*]}, which is not installed" && return 1; }
}

# Its paths start at the top of the tree, or one folder above that as git's do.
apply_patch() {
    local strip=1 said
    grep -qa '^\(@@ -\|\*\*\* [0-9]\|diff --git \)' "$1" || { echo "error: $1 has no changes in it, as plain text without compression or colours" && return 1; }
    ! grep -qaE '^(\+\+\+|---) (src|contrib|doc)/' "$1" || strip=0
    said=$(patch --strip=$strip --batch --forward --no-backup-if-mismatch --reject-file=- <"$1" 2>&1) && return
    PATCH=$1 awk 'function refuse(why) { print "error: " ENVIRON["PATCH"] " does not apply" why }
        /^patching file / { file = substr($0, 15) }
        /^Hunk #.* FAILED/ { refuse(" to " file ": hunk " substr($2, 2) " does not fit at line " $5 + 0) }
        /^Reversed/ { refuse(" to " file ": hunk 1 is there already") }
        /^\|(\+\+\+|\*\*\*) / { sub(/^b\//, "", $2); refuse(": the source has no " $2) }
        /^patch: / { refuse(": " substr($0, 13)) }' <<<"$said"
    echo "$said"
    return 1
}

stage() {
    local file
    rm -rf staged
    mkdir staged
    if [ -d "$source" ]; then
        tar -c -C "$source" --exclude=.git . | tar -x -C staged --no-same-owner
    else
        tar -x -f "$source" -C staged --strip-components=1 --no-same-owner
    fi
    chmod -R u+w staged
    cd staged
    if ! grep -qs '^#define NAMEDATALEN' $manual_header; then
        echo "error: this is not PostgreSQL's source: it has no $manual_header with NAMEDATALEN"
        return 1
    fi
    # The tree may have been built in, and make would take those objects for ours.
    [ ! -e GNUmakefile ] || make distclean
    require_tools
    for file in "${patches[@]}"; do
        apply_patch "$file"
    done
    [ "$namedatalen" = 0 ] || sed -i "s/^#define NAMEDATALEN.*/#define NAMEDATALEN $namedatalen/" $manual_header
    cd ..
}

try() {
    stage
    rm -rf staged
}

# Files are compared by content, and one that differs gets the time of now, whatever its own.
copy() {
    stage
    local work
    work=work-$({ toolchain && grep '^#define NAMEDATALEN' staged/$manual_header; } | short_hash)
    ln -sfn "$work" work
    mkdir -p "$work"
    checksums_in staged | sort >checksums
    touch "$work/checksums"
    mv "$work/checksums" earlier # so that a copy which is cut short starts afresh
    comm -23 checksums earlier | cut -c 67- >changed
    comm -13 <(cut -c 67- checksums | sort) <(cut -c 67- earlier | sort) >gone
    if grep -qE "$build_system" changed gone || grep -qE '^(\./src/.*)/[^./][^/]*\.[chyl]$' gone; then
        rm -rf "$work/tree" "$work/configured"
        mv staged "$work/tree"
    else
        (cd "$work/tree" && xargs -rd '\n' rm -f --) < <(cat changed gone)
        (cd staged && xargs -rd '\n' cp --parents -t "../$work/tree" --) <changed
    fi
    mv checksums "$work"
    rm -rf staged earlier changed gone
}

configure() {
    cd work/tree
    [ -e ../configured ] || ./configure --prefix=/pgsql --enable-depend --without-readline --without-zlib --without-icu
    touch ../configured
}

# The programs find their libraries wherever the installation is moved.
# shellcheck disable=SC2016
make_tree() { make -C work/tree 'rpathdir=$$ORIGIN/../lib' "$@"; }

compile() {
    rm -f work/tree/src/backend/postgres # so that the log has the command that links it
    make_tree -j "$(nproc)" --output-sync | tee make.log
}

# lib/objects gets the backend's objects, their list, and link.sh LIST PROGRAM to link them in its order.
# regress/ gets PostgreSQL's own tests, with the programs that run them.
install() {
    local command objects=$PWD/unfinished/pgsql/lib/objects file number=0
    command=$(grep -e ' -o postgres$' make.log)
    rm -rf unfinished make.log
    make_tree -j "$(nproc)" install DESTDIR="$PWD/unfinished"
    mkdir "$objects"
    for file in $(tr ' ' '\n' <<<"$command" | grep -E '^[^/].*\.[oa]$'); do
        case $file in
        *.o) cp "work/tree/src/backend/$file" "$objects/$((number += 1)).o" ;;
        *.a) ar x --output "$objects" "work/tree/src/backend/$file" ;;
        esac
    done
    (cd "$objects" && printf '%s\n' *.o >list)
    # shellcheck disable=SC2016 # these are the new script's own arguments
    {
        echo 'cd "$(dirname "$0")" &&'
        sed -E 's/ [^ ]+\.o\>/ @"$1"/; s/ [^ /][^ ]*\.[oa]\>//g; s/ -o postgres$/ -o "$2"/' <<<"$command"
    } >"$objects/link.sh"
    [ ! -d work/tree/src/test/regress ] || cp -RL work/tree/src/test/regress unfinished/pgsql
    [ "$(identify)" = "$name" ] || { echo "error: the source changed while it was built; run again" && return 1; }
    mv unfinished/pgsql "$name"
    rmdir unfinished
}

script=$(realpath "$0")
cd "$1"
if [ "$step" != identify ] && [ "$step" != prune ]; then
    exec 4>&1 >log 2>&1
    # The cause is seldom at the end of a parallel build's log.
    log=$PWD/log
    trap '[ $? = 0 ] || { grep -m 5 -E "(error|ERROR):|\*\*\*" "$log" || tail -n 5 "$log"; } | cut -c 1-300 >&4' EXIT
fi
"$step"
