#!/usr/bin/env bash
# Usage: install.sh library SIZE... | simulator [CONFIG]... | remove. Settings come from install.mk.
set -euo pipefail
umask 022
root=${DESTDIR:-}$PREFIX lib=${DESTDIR:-}$LIBDIR include=${DESTDIR:-}$INCLUDEDIR

# pkg-config splits at spaces unless they are escaped.
for_pkg_config() { printf '%s' "${1// /\\ }"; }

install_library() {
    local name=libpgname$1 description folder
    for folder in pgname pgname/inline pgname/inline/{kernels,vectors}; do
        install -D -m 644 -t "$include/$folder" "name/$folder"/*.h
    done
    install -D -m 644 -t "$lib" "$BUILD/lib/$1/$name.a"
    install -m 644 "$BUILD/lib/$1/$name.so.$SONAME_VERSION" "$lib/$name.so.$VERSION"
    ln -sf "$name.so.$VERSION" "$lib/$name.so.$SONAME_VERSION"
    ln -sf "$name.so.$SONAME_VERSION" "$lib/$name.so"

    description=$(<name/pgname.pc.in)
    description=${description//@SIZE@/$1}
    description=${description//@VERSION@/$VERSION}
    for setting in PREFIX LIBDIR INCLUDEDIR; do
        description=${description//@$setting@/"$(for_pkg_config "${!setting}")"}
    done
    install -d "$lib/pkgconfig"
    printf '%s\n' "$description" >"$lib/pkgconfig/pgname$1.pc"
}

install_cmake_package() {
    local file text include_from_lib
    include_from_lib=$(realpath -ms --relative-to="$LIBDIR" "$INCLUDEDIR")
    install -d "$lib/cmake/pgname"
    for file in pgname-config.cmake pgname-config-version.cmake; do
        text=$(<"name/cmake/$file.in")
        text=${text//@VERSION@/$VERSION}
        printf '%s\n' "${text//@INCLUDE_FROM_LIB@/"$include_from_lib"}" >"$lib/cmake/pgname/$file"
    done
}

install_simulator() {
    local simulator=$BUILD/bin/catcache_sim studies folders folder file
    mapfile -t studies < <("$simulator" list studies | sed 's/^/--study=/')
    folders=$("$simulator" build "${studies[@]}" 64+lru "$@") # which replay --cache-limit needs
    while IFS= read -r folder; do
        local workers=$root/libexec/catcache_sim/workers/${folder##*/}
        install -D -m 755 -t "$workers" "$folder/worker"
        install -m 644 -t "$workers" "$folder"/worker{.o,_copy.o,.info}
    done <<<"$folders"
    install -D -m 755 -t "$root/bin" "$simulator"
    install -D -m 644 -t "$root/share/catcache_sim/configs" configs/*.part configs/*.study
    install -D -m 644 -t "$root/share/catcache_sim" catcache_sim/input/data/export.sql
    for file in catcache_sim/input/data/pgbench-*.trace.gz; do
        gzip -dc "$file" | install -m 644 /dev/stdin "$root/share/catcache_sim/$(basename "$file" .gz)"
    done
    for file in catcache_sim/{recorder/{module/*.[ch],module/compat/*.h,Makefile},servers/{build.sh,workloads/*.sql},recorder/trace/format.h,support/timing.h,layout/syscaches.def}; do
        install -D -m 644 "$file" "$root/share/$file"
    done
    install -D -m 644 -t "$root/share/doc/pgname" README.md CHANGELOG.md
    install -D -m 644 -t "$root/share/doc/pgname/docs" docs/*.md docs/*.svg
    install -D -m 644 catcache_sim/support/options/completion.bash "$root/share/bash-completion/completions/catcache_sim"
    install -d "$root/share/man/man1"
    "$simulator" --manual >"$root/share/man/man1/catcache_sim.1"
}

refresh_loader_cache() {
    if [ -z "${DESTDIR:-}" ] && [ "$(id -u)" = 0 ] && command -v ldconfig >/dev/null; then
        ldconfig || true # a read-only /etc is no reason to fail
    fi
}

case $1 in
library)
    for size in "${@:2}"; do install_library "$size"; done
    install_cmake_package
    refresh_loader_cache
    ;;
simulator) install_simulator "${@:2}" ;;
remove)
    rm -rf "$include/pgname" "$lib/cmake/pgname" "$root"/{libexec,share}/catcache_sim "$root/share/doc/pgname"
    rm -f "$lib"/libpgname[0-9]*.{a,so,so.*} "$lib"/pkgconfig/pgname[0-9]*.pc "$root/bin/catcache_sim" \
        "$root/share/man/man1/catcache_sim.1" "$root/share/bash-completion/completions/catcache_sim"
    refresh_loader_cache
    ;;
esac
