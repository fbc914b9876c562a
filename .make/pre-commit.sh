#!/bin/sh
# The pre-commit hook: audits with an installed catcache_sim, or else builds one in this checkout.
set -eu
if command -v catcache_sim >/dev/null; then
    exec catcache_sim audit "$@"
fi
checkout=$(dirname "$0")/..
program=$checkout/build/bin/catcache_sim
if [ ! -x "$program" ]; then
    # pre-commit holds back a hook's output until it ends, so the terminal is told directly.
    message="Building catcache_sim. That takes up to a minute, and only this once."
    (printf '\n%s\n' "$message" >/dev/tty) 2>/dev/null || echo "$message" >&2
fi
make -s -C "$checkout" -j "$(getconf _NPROCESSORS_ONLN)" -f .make/build.mk simulator >/dev/null
exec "$program" audit "$@"
