#!/usr/bin/env bash
# make lib for macOS, as far as it goes without a Mac: musl's headers stand in for the system's,
# and LLVM's linker for Apple's. Nothing is run.
. tests/harness.sh

for cpu in arm64 x86_64; do
    library=$work/$cpu/lib/64/libpgname64
    succeeds "make lib for $cpu" fresh_make lib JOBS=1 BUILD="$work/$cpu" CC="clang --target=$cpu-apple-macos11" \
        CFLAGS="-O0 -Werror -isystem /usr/include/$(uname -m)-linux-musl" \
        LDFLAGS="-fuse-ld=lld -nostdlib -mlinker-version=700 -Wl,-undefined,dynamic_lookup,-fatal_warnings"
    says 0 "@rpath/libpgname64.1.dylib" llvm-objdump --macho --dylib-id "$library.dylib"
    says 0 "T _pgname_hash_64" llvm-nm "$library.dylib"
done
