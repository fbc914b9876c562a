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

cat >"$work/join.sql" <<'END'
select a.aid + b.bid * 2 - 1 from pgbench_accounts a join pgbench_branches b on a.bid = b.bid
where a.aid = 7 and a.abalance >= -5 and a.abalance <= 5 and b.bbalance <> 7 and b.bid > 0 and b.bid < 9
END
holds "at 256, a join with many operators loses most in the operator cache's hash" \
    '.comparisons[0].functions[0] | .name == "hash_bytes" and (.caller | test("oper"))' \
    <(sim servers --source "$source" 256 --script "$work/join.sql" --instructions --quick --rounds 1 --save "$work/join.json" --format json)
holds "the name test fails at 256, and the join test gets another plan" \
    '.arms | .[0].regression.failed == [] and (.[1].regression.failed | map({(.test): .plan_changed}) | add | .name == false and .join)' \
    <(sim servers --source "$source" 256 --regress --save "$work/regress.json" --format json)
