#!/bin/sh
# What each workload leaves in the caches at this size, and the replays of the four recorded traces.
"$SIMULATOR" run "$SIZE" --workload lookup --workload pgbench --workload pgbench-init --workload wide \
    --workload ddl --workload operators --format json |
    jq -c '.namedatalen, (.workloads[] | {workload, cache_bytes, merged_names, entries: .table.members, buckets: .table.size})'
for trace in tests/data/*.trace tests/data/*.trace.gz; do
    basename "$trace"
    "$SIMULATOR" replay "$trace" --config "$SIZE" --format json | jq -c 'del(.format, .first_mismatches, .limits)'
done
