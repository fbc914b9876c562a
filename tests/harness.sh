# shellcheck shell=bash
# Sourced by the shell suites, which run from the top of the checkout. Each gets a folder in $work.
set -uo pipefail
export LC_ALL=C.UTF-8
BUILD=${BUILD:-build}
simulator=$(realpath -m "$BUILD/bin/catcache_sim")
work=$(mktemp -d)
chmod 755 "$work"
passed=0 failed=0

before_exit() { :; }
finish() {
    local status=$?
    before_exit
    rm -rf "$work"
    [ "$status" = 0 ] || failed=$((failed + 1))
    local suite=${0%/run.sh}
    echo "$(basename "$suite" .sh): $passed passed, $failed failed"
    [ "$failed" = 0 ] && [ "$passed" -gt 0 ]
    exit $? # in a trap, a bare exit gives the status from before the trap
}
trap finish EXIT
trap 'exit 130' INT TERM

# skip REASON: ends a suite that cannot run here. It has neither passed nor failed.
skip() {
    trap - EXIT
    before_exit
    rm -rf "$work"
    echo "$(basename "$0" .sh): SKIPPED, as $1"
    exit 0
}

sim() { "$simulator" "$@"; }

# verdict DESCRIPTION STATUS DETAILS
verdict() {
    if [ "$2" = 0 ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED: %s\n%s\n' "$1" "$(head -n 40 <<<"$3")"
        [ -z "${STOPS_AT_FAILURE:-}" ] || exit 1
    fi
}

# succeeds DESCRIPTION COMMAND...
succeeds() {
    local output
    output=$("${@:2}" 2>&1)
    verdict "$1" $? "$output"
}

# same DESCRIPTION EXPECTED ACTUAL: two commands that both print nothing do not agree.
same() {
    [ -n "$2" ] && [ "$2" = "$3" ]
    verdict "$1" $? "$(diff <(echo "$2") <(echo "$3"))"
}

# nothing DESCRIPTION ACTUAL
nothing() {
    [ -z "$2" ]
    verdict "$1" $? "$2"
}

# says STATUS TEXT COMMAND...: it exits so, and prints the text, however its lines are wrapped.
says() {
    local output status
    output=$("${@:3}" 2>&1)
    status=$?
    [ "$status" = "$1" ] && grep -qF -- "$2" <<<"$(tr -s '\n ' ' ' <<<"$output")"
    verdict "${*:3} should exit $1 and say: $2" $? "exit $status: $output"
}

# holds DESCRIPTION JQ_CONDITION FILE: the file has one JSON value, and of that it is true.
# jq -e would not do, as it passes when there is no value at all.
holds() { same "$1" true "$(jq -c "$2" "$3" 2>&1)"; }

# lacks DESCRIPTION PATTERN COMMAND...: it prints something, and no line matches. It may have a
# finding, but after any other failure its output could lack anything.
lacks() {
    local output status
    output=$("${@:3}")
    status=$?
    [ "$status" -le 1 ] && [ -n "$output" ] && ! LC_ALL=C grep -qE -- "$2" <<<"$output"
    verdict "$1" $? "exit $status: $output"
}

# fits_terminal DESCRIPTION COMMAND...
fits_terminal() { lacks "$1 fits 80 columns and has no colour" $'.{81}|\e' "${@:2}"; }

# docs_file PAGE NAME: the block of code that follows the line `NAME`: in a page of the docs.
docs_file() { awk -v title="\`$2\`:" '/^```$/ && inside { exit } inside { print } seen && /^```/ { inside = 1 } $0 == title { seen = 1 }' "$1"; }

as_ordinary_user() {
    if [ "$(id -u)" = 0 ]; then
        setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
    else
        "$@"
    fi
}

# A make that knows nothing of the one that runs the tests.
fresh_make() {
    env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u NAMEDATALEN -u NAMEDATALEN_GIVEN -u CFLAGS -u LDFLAGS \
        -u PREFIX -u LIBDIR -u INCLUDEDIR -u DESTDIR make --no-print-directory "$@"
}

# on_terminal COMMAND...: runs it with a terminal for its output.
on_terminal() { SHELL=$BASH script -qec "$(printf '%q ' "$@")" /dev/null </dev/null; }
