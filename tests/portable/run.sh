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
runs_with s390x-linux-gnu "portable" qemu-s390x
runs_with arm-linux-gnueabihf "portable" qemu-arm
if [ "$(uname -m)" = x86_64 ]; then
    runs_with native "sse2 portable" qemu-x86_64 -cpu Nehalem
fi
