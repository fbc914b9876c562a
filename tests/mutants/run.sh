#!/usr/bin/env bash
# Plants each fault of faults.txt in a copy of the tree. It must compile, and its suite must fail.
# Usage: run.sh [TEXT], to try only the faults whose description has that text.
. tests/harness.sh

wanted=${1:-}
tar -c --exclude=./build --exclude=./.git . | tar -x -C "$work"
cd "$work" || exit
export BUILD=build NAMEDATALEN=64 NAMEDATALEN_GIVEN=yes CFLAGS=-Og
unset MAKEFLAGS

# A suite is a script, or else a unit test program.
build() {
    local target=build/tests/$1
    [[ $1 != *.sh ]] || target=simulator
    make -s -j"$(nproc)" -f .make/build.mk "$target" >build.log 2>&1
}
passes() {
    local program=build/tests/$1
    [[ $1 != *.sh ]] || program=tests/$1
    STOPS_AT_FAILURE=yes timeout 300 "$program" >suite.log 2>&1 </dev/null
}

declare -A passes_unharmed
try_fault() {
    local description=$1 suite=$2 file=$3 old=$4 new=$5 original
    if [ -z "${passes_unharmed[$suite]:-}" ]; then
        build "$suite" && passes "$suite"
        verdict "$suite passes without a fault" $? "$(cat build.log suite.log)"
        passes_unharmed[$suite]=yes
    fi
    if [ "$(grep -cF -- "$old" "$file")" != 1 ]; then
        verdict "$description" 1 "$file must have exactly one line with: $old"
        return
    fi
    original=$(<"$file")
    printf '%s\n' "${original/"$old"/"$new"}" >"$file"
    if build "$suite"; then
        passes "$suite"
        case $? in
        1) verdict "$description" 0 "" ;;
        0) verdict "$description" 1 "$suite did not notice" ;;
        *) verdict "$description" 1 "$suite timed out or crashed, which names no fault" ;;
        esac
    else
        verdict "$description" 1 "$(cat build.log)"
    fi
    printf '%s\n' "$original" >"$file"
}

while IFS= read -r line; do
    case $line in
    '' | '#'*) ;;
    '  in '*) read -r _ file _ _ suite <<<"${line/,/}" ;;
    '  - '*) old=${line#  - } ;;
    '  +'*) [[ $description != *"$wanted"* ]] || try_fault "$description" "$suite" "$file" "$old" "${line#  +}" ;;
    *) description=$line ;;
    esac
done <tests/mutants/faults.txt
