# shellcheck shell=bash disable=SC2154 # the harness sets $work
# Sourced by the suites of SQL. In all text, @ is 63 bytes, and ^ is an @.
long=greenhouse_irrigation_controller_calibration_history_archive_by
write() { mkdir -p "$(dirname "$work/$1")" && printf '%s\n' "${@:2}" | sed "s/@/$long/g; s/\^/@/g" >"$work/$1"; }

# each_gate_case COMMAND: calls it with what the server does, the findings and the SQL, which is in case.sql.
each_gate_case() {
    local server_does findings sql
    while IFS=$'\t' read -r server_does findings sql; do
        write case.sql "$(printf '%b' "$sql")"
        "$1" "$server_does" "$findings" "$sql" </dev/null
    done < <(tail -n +2 tests/data/gate.tsv)
}
