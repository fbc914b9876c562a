#!/usr/bin/env bash
# The extension of docs/linking.md, built with PGXS from the single file.
pg_config=${PG_CONFIG:-pg_config}
. tests/postgres/server.sh

cp -r "$BUILD/single" "$work/extension"
for file in name_hash.c Makefile; do docs_file docs/linking.md $file >"$work/extension/$file"; done
# The server may have been built by a newer compiler than ours, with warnings that ours lacks.
known_flags=$(for flag in $("$pg_config" --cflags); do
    [[ $flag != -[Wf]* ]] || { cc "$flag" -fsyntax-only -x c /dev/null 2>/dev/null && echo "$flag"; }
done | xargs)
# conda-forge's headers include xlocale.h, which newer C libraries have merged into locale.h.
echo '#include <locale.h>' >"$work/xlocale.h"
pgxs() {
    fresh_make -s -B -j2 -C "$work/extension" PG_CONFIG="$pg_config" CC=cc with_llvm=no \
        CFLAGS="-O2 -fPIC -idirafter $work $known_flags" "$@" 2>&1
}

for flags in "" -DPGNAME_INLINE_ALL; do
    nothing "it builds without a warning $flags" "$(pgxs PG_CPPFLAGS="$flags")"
    same "it exports only its own functions" "Pg_magic_func name_hash pg_finfo_name_hash" \
        "$(nm -D --defined-only --just-symbols "$work/extension/name_hash.so" | sort | xargs)"
    chmod -R a+rX "$work/extension"
    same "it hashes a Name as the server does" t "$(sql -c "
        create or replace function name_hash(name) returns int strict language c as '$work/extension/name_hash';
        select bool_and(name_hash(proname) = hashname(proname)) from pg_proc")"
done

says 2 "PGNAME_DATALEN is not this server's NAMEDATALEN" pgxs PG_CPPFLAGS=-DPGNAME_DATALEN=128 name_hash.o
says 2 "undefined reference to \`pgname_" pgxs OBJS=name_hash.o
nothing "another size can be asked for" "$(pgxs PG_CPPFLAGS="-DPGNAME_DATALEN=128 -DPGNAME_ALLOW_OTHER_DATALEN" name_hash.o)"

# A server of another size, as far as its headers go.
mkdir "$work/headers"
sed 's/^#define NAMEDATALEN .*/#define NAMEDATALEN 96/' "$("$pg_config" --includedir-server)/pg_config_manual.h" >"$work/headers/pg_config_manual.h"
pgxs PG_CPPFLAGS="-I$work/headers" pgname.o
says 0 "pgname_hash_96" nm "$work/extension/pgname.o"
