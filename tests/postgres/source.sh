#!/usr/bin/env bash
# The command servers, on builds from source. It takes ten minutes, unless earlier builds are kept.
. tests/harness.sh

source=${1:?give a tree or tarball of PostgreSQL: make check-source SOURCE=...}
trial=(servers --source "$source" --workload select-only --quick --rounds 2 --save /dev/null)
sim "${trial[@]}" --namedatalen 128 --format json >"$work/results.json"
holds "each server has the size that was asked for" '[.arms[] | [.config, .namedatalen]] == [["64", 64], ["128", 128], ["64", 64]]' "$work/results.json"
holds "wider names take more room" '.measurements | .[1].cache_bytes > .[0].cache_bytes and .[1].catalog_bytes > .[0].catalog_bytes' "$work/results.json"
holds "each round has its own layouts" '.settings.fixed_layout_reason == "" and ([.rounds[].layout_seeds[]] | unique | length) == 6' "$work/results.json"
again() { sim "${trial[@]}" --namedatalen 128 2>&1; }
lacks "builds are kept" building again
holds "sources with labels are linked anew too" '.settings.fixed_layout_reason == "" and .arms[1].namedatalen == 64' \
    <(sim servers "one=$source" "other=$source" "${trial[@]:3}" --format json)
says 2 "initdb of 32 failed: FATAL" sim "${trial[@]}" --namedatalen 32
