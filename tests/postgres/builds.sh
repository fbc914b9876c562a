#!/usr/bin/env bash
# shellcheck disable=SC2016 # the variables in quotes are make's
# Building servers one after another, on a small tree that has the shape of PostgreSQL's.
. tests/harness.sh

script=$PWD/catcache_sim/servers/build.sh
tree=$work/tree cache=$work/cache
mkdir -p "$cache" "$tree"/src/{include,backend/parser}
cd "$tree" || exit
touch src/backend/parser/gram.c
echo '#define NAMEDATALEN 64' >src/include/pg_config_manual.h
echo '#define WORD "one"' >src/include/word.h
printf '%s\n' '#include <stdio.h>' '#include "pg_config_manual.h"' 'const char *word(void);' \
    'int main(void) { return printf("%s %d\n", word(), NAMEDATALEN) < 0; }' >src/backend/main.c
printf '%s\n' '#include "word.h"' 'const char *word(void) { return WORD; }' >src/backend/word.c
printf '%s\n' '#!/bin/sh' 'case "$*" in *--enable-depend*) echo CPPFLAGS = -MMD >src/backend/flags ;; esac' >configure
chmod +x configure
printf '%s\n' 'all install:' $'\t$(MAKE) -C src/backend $@' >Makefile
printf '%s\n' 'all: postgres' '-include flags *.d' 'CPPFLAGS += -I../include' 'postgres: main.o word.o' $'\t$(CC) $^ -o $@' \
    'install:' $'\tmkdir -p $(DESTDIR)/pgsql/lib && install -D postgres $(DESTDIR)/pgsql/bin/postgres' >src/backend/Makefile

# Prints what was compiled, and what the program says once it is linked again.
build() {
    local name step
    name=$("$script" "$cache" identify "$tree" "${1:-0}")
    for step in copy configure compile install; do
        "$script" "$cache" $step "$tree" "${1:-0}" "$name" || return
        [ $step != compile ] || grep -oP '(?<= -c -o )\w+' "$cache/log" | sort
    done
    sh "$cache/$name/lib/objects/link.sh" list "$work/postgres" && "$work/postgres"
}
built() { build "$@" | xargs; }

# A file that comes from an archive, or is moved back, may be older than its object.
edit() { sed -i "$1" "$2" && touch -d 2001-01-01 "$2"; }

same "the first build is whole" "main word one 64" "$(built)"
edit 's/WORD;/WORD "s";/' src/backend/word.c
same "an edit compiles its file alone" "word ones 64" "$(built)"
edit s/one/two/ src/include/word.h
same "and an edit to a header, what includes it" "word twos 64" "$(built)"
touch src/backend/.word.c.swp
same "an editor's file compiles nothing" "twos 64" "$(built)"
edit 's/-I/-O1 -I/' src/backend/Makefile
same "an edit to a makefile compiles all" "main word twos 64" "$(built)"
same "and so does another size" "main word twos 128" "$(built 128)"
edit 's/return/broken/' src/backend/word.c
says 2 "error:" build
edit 's/broken/return "mended"; return/' src/backend/word.c
same "a failed build costs nothing later" "word mended 64" "$(built)"
mv src/backend/word.c "$work"
says 2 "word.o" build

newest=$(cd "$cache" && find . -maxdepth 1 -name '*-128')
touch "$cache/$newest"
"$script" "$cache" prune 1
same "pruning keeps what was used last" "$newest" "$(cd "$cache" && find . -maxdepth 1 -name '[0-9a-f]*-*')"
