#!/usr/bin/env bash
# The models against the real simplehash.h, dynahash and catcache.
. tests/postgres/server.sh
load_probe postgres

# no_difference DESCRIPTION CALL FROM
no_difference() {
    same "$1" "true" "$(sql -c "select coalesce(min($2), (count(*) > 10)::text) from $3" 2>&1)"
}

sizes="generate_series(1, 5) seed, unnest('{1, 16, 400}'::int[]) hint, unnest('{30, 2500, 20000}'::int[]) keys"
no_difference "simplehash's slots, scan and statistics" "simplehash_difference(seed, hint, keys, -1)" "$sizes"
no_difference "simplehash with long probes" "simplehash_difference(seed, hint, keys, ~31)" "$sizes"
no_difference "simplehash with long runs" "simplehash_difference(seed, hint, keys, ~1024)" "$sizes"
no_difference "dynahash's scan order" "dynahash_difference(seed, hint, keys)" "$sizes"
no_difference "dynahash beyond its first directory" "dynahash_difference(seed, 16, 100000)" "generate_series(1, 11) seed"
no_difference "the catcache's hashes" \
    "catcache_difference(proname, oid, prorettype, (pronargs - 3)::smallint, proargtypes, prosrc)" "pg_proc"
