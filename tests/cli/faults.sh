#!/usr/bin/env bash
# Each fault gives a clear message and the right status, and leaves earlier output whole.
. tests/harness.sh

# An installation, in a path with spaces, whose 128 is a stand-in that misbehaves as $FAULT says.
prefix="$work/a b"
workers=$prefix/libexec/catcache_sim/workers
export TMPDIR=$work/tmp REAL_WORKER=$workers/64/worker
mkdir -p "$prefix/bin" "$prefix/share/catcache_sim" "$workers"/{64,128} "$TMPDIR" "$work/out"
sim build 64 >/dev/null
cp "$simulator" "$prefix/bin"
cp -r configs "$prefix/share/catcache_sim"
cp "$BUILD"/workers/64/worker* "$workers/64"
cp "$workers"/64/worker*.o "$workers/128"
sed 's/^link =.*/link = false/' "$workers/64/worker.info" >"$workers/128/worker.info"
cat >"$workers/128/worker" <<'END'
#!/bin/sh
echo $$ >>"$REAL_WORKER.pids"
case $FAULT in
crash) kill -SEGV $$ ;;
hang) exec sleep 600 ;;
stall) [ "$(wc -l <"$REAL_WORKER.pids")" -lt 4 ] || exec sleep 600 ;;
stale) exec "$REAL_WORKER" "$@" ;;
esac
"$REAL_WORKER" "$@" | sed -E "s/^(config|namedatalen) 64/\1 128/; $([ "$FAULT" != checksum ] || echo 's/^checksum .*/checksum 1/')"
END
chmod +x "$workers/128/worker"
simulator=$prefix/bin/catcache_sim
comparison=(compare 64 128 --workload ddl --quick --save "$work/out/saved.json")

echo earlier >"$work/out/report"
FAULT=crash says 2 "128 on ddl: the worker crashed (Segmentation fault)" sim "${comparison[@]}" -o "$work/out/report"
FAULT=hang says 2 "128 on ddl: the worker gave no answer in 2 s" sim "${comparison[@]}" --timeout 2
FAULT=checksum says 2 "128 on ddl: the worker's checksum 0000000000000001 disagrees" sim "${comparison[@]}"
FAULT=stale says 2 "128 on ddl: the worker was not built as 128: it is 64" sim "${comparison[@]}"
FAULT=crash sim "${comparison[@]}" -o "$work/out/report" 2>/dev/null
same "failures leave the earlier report, and nothing else" "2 earlier report" "$? $(cat "$work/out/report") $(ls -A "$work/out")"
FAULT=none says 0 "WARNING: Each configuration had one code layout, because the linker" sim "${comparison[@]}"
says 2 "configuration 256+full is not installed. In the source tree, run it with make run CONFIG=256+full" sim run 256+full

# The pilot and two rounds finish, and the third waits for the signal.
: >"$REAL_WORKER.pids"
FAULT=stall "$simulator" "${comparison[@]}" -o "$work/out/report" 2>/dev/null &
driver=$!
while [ "$(wc -l <"$REAL_WORKER.pids")" -lt 4 ] && kill -0 $driver; do sleep 0.05; done
kill -INT $driver
wait $driver
same "Ctrl-C exits as a shell expects" 130 $?
holds "it keeps the finished rounds" '.partial and (.rounds | length) == 2' "$work/out/saved.json"
says 0 "These results are partial: the run was interrupted after 2 of" cat "$work/out/report"
succeeds "it leaves no child" test ! -e "/proc/$(tail -n 1 "$REAL_WORKER.pids")"
same "nor any temporary file" "report saved.json" "$(find "$TMPDIR" "$work/out" -mindepth 1 -printf '%f\n' | sort | xargs)"

XDG_STATE_HOME=$work/state sim compare 64 --workload ddl --quick >/dev/null 2>&1 &
first=$!
XDG_STATE_HOME=$work/state says 0 "raw samples saved in $work/state" sim compare 64 --workload ddl --quick
wait $first
same "the other, and each has its own results" "0 2" "$? $(find "$work/state" -name '*.json' | wc -l)"

echo earlier >"$work/out/report"
to_full_disk() { sim "$@" >/dev/full; }
to_closed_pipe() { sim "$@" | true; }
limited() { (ulimit "$1" "$2" && exec "$simulator" "${@:3}"); }
says 2 "cannot write standard output: No space left on device" to_full_disk export --builtin
says 2 "cannot write standard output: No space left on device" to_full_disk --help
same "a reader that has had enough is no failure" "status 0" "$(to_closed_pipe export --builtin 2>&1; echo "status $?")"
same "and hides no finding" "status 1" "$(to_closed_pipe audit --all --catalog <(seq -f 'name_%070g' 5000) 2>&1; echo "status $?")"
says 2 "cannot write $work/out/report: File too large" limited -f 8 export --builtin -o "$work/out/report"
says 2 "the raw samples were not saved" sim compare 64 --workload ddl --quick --save /dev/full
without_output() { sim "$@" >&-; }
without_input() { sim "$@" <&-; }
for command in "run 64 --workload ddl" "compare 64 --workload ddl --quick --save /dev/null" "replay tests/data/pgbench-select.trace"; do
    read -ra words <<<"$command"
    says 2 "cannot write standard output: it is closed" without_output "${words[@]}"
    says 0 '"format": 1' without_input "${words[@]}" --format json
done
says 2 "cannot read standard input: Bad file descriptor" without_input audit
chmod a-w "$work/out"
says 2 "cannot write $work/out/new: Permission denied" as_ordinary_user "$simulator" compare -o "$work/out/new"
chmod u+w "$work/out"
TMPDIR=$work/none says 2 "cannot make a temporary folder in $work/none" sim run 64
if [ -z "${SANITIZED:-}" ]; then # sanitizers reserve terabytes of addresses
    says 2 "catcache_sim: out of memory" limited -v 100000 audit -o "$work/out/report" --catalog <(seq -f 'name_%060g' 3000000)
    says 2 "64 on wide: the worker exited with status 2 catcache_sim: out of memory" limited -v 100000 run 64 --workload wide --scale 50
fi
same "earlier output is whole" "earlier report saved.json" "$(cat "$work/out/report") $(find "$work/out" -mindepth 1 -printf '%f\n' | sort | xargs)"

truncate -s 5G "$work/huge.csv"
says 2 "is larger than the limit of 4 GiB" sim audit --catalog "$work/huge.csv"
yes a | head -n 21000000 >"$work/long.txt"
says 2 "is larger than the limit of 20 million lines" sim audit --catalog "$work/long.txt"
says 2 ":1: the line is longer than the limit of 1 MiB" sim audit --catalog <(yes | tr -d '\n')
says 2 "$work holds no .sql files" sim audit --catalog "$work"
