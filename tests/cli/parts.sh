#!/usr/bin/env bash
# A time is never reported under the name of a part that was not built.
. tests/harness.sh

# An installation, whose parts can change while its workers stay as they were built.
configs=$work/share/catcache_sim/configs
mkdir -p "$work/bin" "$work/share/catcache_sim" "$work/libexec/catcache_sim/workers"
while IFS= read -r folder; do
    mkdir "$work/libexec/catcache_sim/workers/${folder##*/}"
    cp "$folder"/worker* "$work/libexec/catcache_sim/workers/${folder##*/}"
done < <(sim build 64 64+fast 64+lru 64+trimkey 64+full+O3)
cp "$simulator" "$work/bin"
simulator=$work/bin/catcache_sim

# with_part NAME TEXT COMMAND...
with_part() {
    rm -rf "$configs" && cp -r configs "$configs"
    printf '%b' "$2" >"$configs/$1.part"
    sim "${@:3}"
}
hashes=catcache_sim/model/name_hashes
run() { with_part "$1" "$2" run "$3" --workload ddl "${@:4}"; }

says 0 "Configuration 64+fast" run fast "\xef\xbb\xbfaxis = name_hash \r\n\tsource=./$hashes/fast.c  # mine\r\n" 64+fast
says 0 "part.mine.axis=name_hash part.mine.needs= part.mine.source=$hashes/fast.c part.mine.flags=-DA -DB part." \
    with_part mine "axis = name_hash \r\nsource = $hashes/fast.c \nflags = -DA \t -DB # two\n" --parts-for-make

says 2 "was not built as 64+fast: its name_hash is model/name_hashes/fast.c, not model/name_hashes/full.c" \
    run fast "axis = name_hash\nsource = $hashes/full.c\n" 64+fast
says 2 "its table is model/tables/chained.c, not model/tables/map.c" \
    run chained "axis = table\ndefault = yes\nsource = catcache_sim/model/tables/map.c\n" 64
says 2 "its smgr_hash is model/smgr_hashes/hashbytes.h, not mine.h" run hashbytes "axis = smgr_hash\ndefault = yes\nsource = mine.h\n" 64
says 2 "its eviction is model/evictions/lru.h, not mine.h" run lru "axis = eviction\nsource = mine.h\n" 64+lru --cache-limit 1M
says 2 'its model has the flags "-O3", not "-O3 -funroll-loops"' run O3 "axis = compiler\nflags = -O3 -funroll-loops\n" 64+full+O3
says 2 'its model has the flags "-DOPERATOR_HASH_STOPS_AT_ZERO -O2", not "-O2"' run trimkey "axis = operator_hash\n" 64+trimkey

says 2 "$configs/hashname.part and $configs/mine.part are both the default name_hash" \
    with_part mine "axis = name_hash\ndefault = yes\nsource = $hashes/fast.c\n" compare 64 64+mine
says 2 "is the default name_hash" with_part hashname "axis = name_hash\nsource = $hashes/hashname.c\n" list parts
says 2 'mine.part:2: default must be yes or no, not "true"' with_part mine "axis = compiler\ndefault = true\n" list parts
says 2 "mine.part:2: a part of the axis split_test has flags, and no source" with_part mine "axis = split_test\nsource = mine.c\n" list parts
says 2 'mine.part: a line "source = ..." is missing' with_part mine "axis = table\n" list parts
says 2 "mine.part:3: the source must be one .c file" with_part mine "# Mine.\naxis = table\nsource = a.c b.c\n" list parts
says 2 'mine.part:2: there is no part "dynhash"' with_part mine "axis = split_test\nneeds = dynhash\n" list parts
says 2 "mine.part:2: the compiler part would overrule this -O" with_part mine "axis = split_test\nflags = -DA -O3\n" list parts
says 2 "mine.part:2: write the flags out on one line" with_part mine "axis = compiler\nflags = \$(MINE)\n" list parts

holds "a report has the flags that the worker has" '[.arms[].flags | split(" ") | map(select(startswith("-O")))] == [["-O2"], ["-O3"], ["-O2"]]' \
    <(with_part mine "axis = compiler\n" compare 64 64+full+O3 --workload ddl --quick --rounds 1 --save /dev/null --format json 2>/dev/null)
