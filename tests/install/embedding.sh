# shellcheck shell=bash disable=SC2046,SC2154 # pkg-config's output is a list of words; run.sh sets the rest
# Sourced by run.sh: the library as C and C++ projects use it, from the installation in $prefix.

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
strict=(-Wall -Wextra -Wconversion -pedantic -Werror)

for size in 32 64 128 256 512; do
    library=$prefix/lib/libpgname$size
    says 0 "[libpgname$size.so.1]" readelf -d "$library.so"
    nothing "only prefixed symbols at $size" \
        "$({ nm -D --defined-only "$library.so" && nm -g --defined-only "$library.a"; } | awk 'NF == 3 && $3 !~ /^pgname_/')"
    same "only libc is needed at $size" "[libc.so.6]" "$(readelf -d "$library.so" | awk '/NEEDED/ { print $NF }')"
done

for compiler in "gcc -std=c11 -x c" "clang -std=c11 -x c" "g++ -std=c++17 -x c++" "clang++ -std=c++17 -x c++"; do
    # shellcheck disable=SC2086
    succeeds "the headers under $compiler" $compiler "${strict[@]}" $(pkg-config --cflags pgname128) -fsyntax-only - \
        <<<'#include <pgname/map.h>'
    for target in "" "$(if [ "$(uname -m)" = x86_64 ]; then echo -march=skylake-avx512; fi)"; do
        # shellcheck disable=SC2086
        succeeds "the inline functions under $compiler $target" $compiler "${strict[@]}" $target -O2 -DPGNAME_INLINE_ALL \
            $(pkg-config --cflags pgname128) -shared -fPIC -Wl,--no-undefined -o "$work/inline.so" - <<'END'
#include <pgname/pgname.h>
uint64_t both(const pgname *name) { return pgname_hash(name) + pgname_hash_fast_cstring("ab", 1); }
END
    done
done

succeeds "the headers suit a caller with its own macros and target" gcc "${strict[@]}" -O2 $(pkg-config --cflags pgname64) \
    '-Dequal(a,b)=0' -c -o /dev/null -x c - <<'END'
#include <pgname/pgname.h>
__attribute__((target("general-regs-only"))) uint32_t hash(const pgname *name) { return pgname_hash(name); }
END

# In the docs, each block of C is a whole program, and the block of text after it is its output.
extract_block() { awk -v fence="\`\`\`$1" -v wanted="$2" '/^```$/ { inside = 0 } inside { print } $0 == fence && ++n == wanted { inside = 1 }' docs/library.md README.md name/README.md; }
examples=$(cat docs/library.md README.md name/README.md | grep -c '^```c$')
succeeds "the docs have examples" test "$examples" -ge 2
for ((n = 1; n <= examples; n++)); do
    extract_block c $n >"$work/example.c"
    succeeds "example $n builds" cc -std=c11 "${strict[@]}" "$work/example.c" $(pkg-config --cflags --libs pgname64) -o "$work/example"
    same "example $n prints what the docs say" "$(extract_block text $n)" "$("$work/example")"
    succeeds "example $n builds from the single file" clang -std=c11 "${strict[@]}" -I"$work/single" \
        "$work/example.c" "$work/single/pgname.c" -o "$work/example"
    same "and prints the same" "$(extract_block text $n)" "$("$work/example")"
done

for size in 32 128; do
    cc -c tests/install/two_sizes.c $(pkg-config --cflags pgname$size) -o "$work/$size.o"
    cc -c "$work/single/pgname.c" -DPGNAME_DATALEN=$size $([ $size = 32 ] || echo -DPGNAME_SIZED_ONLY) -o "$work/single$size.o"
done
link_both() { cc "$work/32.o" "$work/128.o" "$@" -o "$work/both" && "$work/both"; }
says 0 "31 127 a7ea466d" link_both $(pkg-config --libs pgname32 pgname128)
says 0 "31 127 a7ea466d" link_both -static $(pkg-config --libs pgname32 pgname128)
says 0 "31 127 a7ea466d" link_both "$work/single32.o" "$work/single128.o"
says 1 "undefined reference to \`pgname_set_128" link_both -Wl,--gc-sections $(pkg-config --libs pgname32 pgname64)
says 0 -267801108 python3 <(docs_file docs/linking.md hashname.py)
declared() { sed -nE 's/^PGNAME_API .*[ *](pgname_[a-z0-9_]+)\(.*/\1'"$1"'/p' "${@:2}"; }
same "every function is exported under the name that the docs give" \
    "$({ declared "" name/pgname/unsized.h && declared _64 name/pgname/{pgname,map}.h; } | sort)" \
    "$(nm -D --defined-only "$prefix/lib/libpgname64.so" | awk '$2 == "T" { print $3 }' | sort)"
unset PKG_CONFIG_PATH LD_LIBRARY_PATH

mkdir "$work/cmake"
docs_file docs/linking.md CMakeLists.txt >"$work/cmake/CMakeLists.txt"
extract_block c 1 >"$work/cmake/app.c"
with_cmake() { cmake -S "$work/cmake" -B "$work/cmake/build" -DCMAKE_PREFIX_PATH="$prefix" && cmake --build "$work/cmake/build"; }
succeeds "the CMake example builds" with_cmake
same "and runs without LD_LIBRARY_PATH" "$(extract_block text 1)" "$("$work/cmake/build/app")"
sed -i 's/pgname::pgname64/pgname::pgname128_static/' "$work/cmake/CMakeLists.txt"
succeeds "and with a static library of another size" with_cmake
says 0 "T pgname_hash_128" nm "$work/cmake/build/app"
with_components() { sed -i -E "s/REQUIRED COMPONENTS .*/REQUIRED COMPONENTS $1)/" "$work/cmake/CMakeLists.txt" && cmake "$work/cmake/build"; }
says 1 "pgname100 is not installed" with_components "pgname128 pgname100"
succeeds "an optional size may be missing" with_components "pgname128_static OPTIONAL_COMPONENTS pgname100"
for version in 0.9 1.999 2; do
    sed -i -E "s/\(pgname [0-9.]+/(pgname $version/" "$work/cmake/CMakeLists.txt"
    says 1 "compatible with requested version \"$version\"" with_cmake
done
with_range() { sed -i -E "s/\(pgname [0-9.<]+/(pgname $1/" "$work/cmake/CMakeLists.txt" && cmake "$work/cmake/build"; }
version=$(sed -n 's/^#define PGNAME_VERSION "\(.*\)"/\1/p' name/pgname/unsized.h)
succeeds "a range that ends in this version takes it" with_range "0.9...$version"
for range in "0.9...<$version" 0.1...0.9 1.999...2; do
    says 1 "compatible with requested version range \"$range\"" with_range "$range"
done

fetching="$work/fetching project"
mkdir "$fetching"
docs_file docs/linking.md fetching/CMakeLists.txt >"$fetching/CMakeLists.txt"
extract_block c 1 >"$fetching/app.c"
embedded() { cmake -S "$fetching" -B "$fetching/build" -DCMAKE_BUILD_TYPE=Debug "$@" && cmake --build "$fetching/build"; }
succeeds "CMake fetches the tarball and builds it" embedded -DPGNAME_SOURCE="$(echo "$work"/pgname-*.tar.gz)"
same "and the program runs" "$(extract_block text 1)" "$("$fetching/build/app")"
same "only what it links was built" libpgname64.a "$(find "$fetching/build" -name 'libpgname*' -printf '%f\n')"
sed -i "/FetchContent_/d; s|include(FetchContent)|set(PGNAME_SIZES 100)\\nadd_subdirectory(\"$PWD/name\" pgname)|; s/pgname64_static/pgname100/" "$fetching/CMakeLists.txt"
rm -r "$fetching/build"
succeeds "as a subdirectory of a unity build, it builds a shared library of any size" embedded -DCMAKE_UNITY_BUILD=ON
same "and the program runs" "$(extract_block text 1)" "$("$fetching/build/app")"
says 0 "[libpgname100.so.1]" readelf -d "$fetching/build/app"
