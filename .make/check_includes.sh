#!/usr/bin/env bash
# Within catcache_sim, a folder may include only from itself and from those after it here.
set -euo pipefail
layers=(cli report experiment simulator audit footprint worker workloads model input support)
status=0
for ((layer = 1; layer < ${#layers[@]}; layer++)); do
    above=$(IFS='|' && echo "${layers[*]:0:layer}")
    if grep -rnE "^#include \"($above)/" "catcache_sim/${layers[layer]}"; then
        echo "those includes point up" >&2
        status=1
    fi
done
exit $status
