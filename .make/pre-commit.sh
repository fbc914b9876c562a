#!/bin/sh
# The pre-commit hook: audits with an installed catcache_sim, or else builds one in this checkout.
set -eu
if command -v catcache_sim >/dev/null; then
    exec catcache_sim audit "$@"
fi
checkout=$(dirname "$0")/..
make -s -C "$checkout" >&2
exec "$checkout/build/bin/catcache_sim" audit "$@"
