#!/usr/bin/env bash
# The library's suites on other CPUs. Each must pass, and offer just the paths that its CPU has.
. tests/harness.sh

runs_with() {
    for size in 41 64 512; do
        local output
        output=$("${@:3}" "$BUILD/portable/$1/$size" 2>&1)
        verdict "$1 at $size under ${*:3}" $? "$output"
        same "the paths of ${*:3}" "paths: $2" "$(grep '^paths:' <<<"$output")"
    done
}

runs_with aarch64-linux-gnu "neon portable" qemu-aarch64
runs_with aarch64-linux-gnu "neon portable" env GLIBC_TUNABLES=glibc.mem.tagging=3 qemu-aarch64 -cpu max
runs_with s390x-linux-gnu "portable" qemu-s390x
runs_with arm-linux-gnueabihf "portable" qemu-arm
if [ "$(uname -m)" = x86_64 ]; then
    runs_with native "sse2 portable" qemu-x86_64 -cpu Nehalem
fi

# qemu has no ARM without AES, so the kernel's answer is replaced.
aes_is_used() {
    aarch64-linux-gnu-gcc -static -mcpu=cortex-a53+crypto -Iname -Wl,--wrap=getauxval -DCAPABILITIES="$1" -x c - -o "$work/aes" <<'END'
#include <pgname/inline/aes.h>
#include <stdio.h>
unsigned long __wrap_getauxval(unsigned long type) { return type == 16 ? CAPABILITIES : 0; } /* AT_HWCAP */
int main(void) { puts(PGN_HAS_AES ? "yes" : "no"); }
END
    qemu-aarch64 "$work/aes"
}
same "the CPU and not the compiler says whether ARM has AES" "no yes" "$(aes_is_used 0) $(aes_is_used 8)"
