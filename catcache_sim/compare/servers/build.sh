#!/usr/bin/env bash
# The steps of building PostgreSQL at one NAMEDATALEN, for `catcache_sim servers --source`.
# Usage: build.sh identify SOURCE
#        build.sh STEP SOURCE FOLDER NAMEDATALEN JOBS
# SOURCE is a tree or a tarball, and is only read. A step writes to FOLDER/log.
set -euo pipefail
export LC_ALL=C
unset MAKEFLAGS MAKELEVEL MFLAGS DESTDIR NAMEDATALEN
step=$1 source=$2

# Prints a key that changes with whatever a build depends on.
identify() {
    {
        cat "$0"
        echo "${CC:-}|${CFLAGS:-}|${CPPFLAGS:-}|${LDFLAGS:-}"
        if [ -d "$source" ]; then
            cd "$source"
            find . -name .git -prune -o -type f -print0 | sort -z | xargs -0 sha256sum
        else
            cat "$source"
        fi
    } | sha256sum | cut -c 1-16
}

copy() {
    rm -rf tree install
    mkdir tree
    if [ -d "$source" ]; then
        tar -c -C "$source" --exclude=.git . | tar -x -C tree --no-same-owner
    else
        tar -x -f "$source" -C tree --strip-components=1 --no-same-owner
    fi
    chmod -R u+w tree
    cd tree
    local header=src/include/pg_config_manual.h
    if ! grep -qs '^#define NAMEDATALEN' $header; then
        echo "error: this is not PostgreSQL's source: it has no $header with NAMEDATALEN"
        return 1
    fi
    # The tree may have been built in, and make would take those objects for ours.
    [ ! -e GNUmakefile ] || make distclean
    sed -i "s/^#define NAMEDATALEN.*/#define NAMEDATALEN $namedatalen/" $header
}

configure() {
    cd tree
    ./configure --prefix="$folder/install" --without-readline --without-zlib --without-icu
}

compile() {
    make -C tree -j "$jobs" --output-sync
}

# Also leaves the backend's objects in a list, and link.sh LIST PROGRAM to link them in its order.
install() {
    make -C tree install
    rm tree/src/backend/postgres
    make -C tree/src/backend postgres | grep -e ' -o postgres$' >link.line
    tr ' ' '\n' <link.line | grep '\.o$' >objects
    # shellcheck disable=SC2016 # these are the new script's own arguments
    {
        echo 'cd "$(dirname "$0")/tree/src/backend" &&'
        sed -E 's/ [^ ]+\.o\>/ @"$1"/; s/ [^ ]+\.o\>//g; s/ -o postgres$/ -o "$2"/' link.line
    } >link.new
    mv link.new link.sh # last, since it marks a finished build
}

if [ "$step" = identify ]; then
    identify
    exit
fi
folder=$3 namedatalen=$4 jobs=$5
cd "$folder"
exec 4>&1 >log 2>&1
# The cause is seldom at the end of a parallel build's log.
trap '[ $? = 0 ] || { grep -m 5 -E "(error|ERROR):|\*\*\*" "$folder/log" || tail -n 5 "$folder/log"; } | cut -c 1-300 >&4' EXIT
"$step"
