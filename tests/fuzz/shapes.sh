#!/usr/bin/env bash
# SQL that is too large for a fuzzer to find, and that a careless model would never finish.
. tests/harness.sh

long=greenhouse_irrigation_controller_calibration_history_archive_by # 63 bytes

# shape STATUS TEXT: audits standard input. The limits are far above what it needs.
within_limits() (ulimit -v 2000000 && exec timeout 120 "$simulator" audit "$work/shape.sql" --format json)
shape() { cat >"$work/shape.sql" && says "$1" "$2" within_limits; }
each() { seq "$1" | sed "s/.*/$2/"; }

shape 0 "all 1 name fit" < <(echo 'do $$ begin' && each 60 "if to_regclass('t&') is null then" && echo "create table t ();" && each 60 "else null; end if;" && echo 'end $$')
shape 2 "the limit of 10,000 operators" < <(echo select && each 12 "(" && echo 1 && each 12 "$(each 9000 +1 | tr -d '\n'))")
shape 0 "names fit" < <(each 40000 "create or replace function f(a int) returns int return &;")
shape 0 "names fit" < <(each 40000 "prepare p& as select; deallocate all; create temp table t& (); discard temp;")
shape 0 "names fit" < <(each 40000 "create table t& (id int);" | tr '\n' ' ')
shape 1 "with 19,999 collisions" < <(each 20000 "create table if not exists ${long}_& ();")
shape 0 "names fit" < <(echo "create table p (a int primary key) partition by list (a);" &&
    seq 10000 | awk -v name="${long:0:56}" '{ printf "create table %s%07d partition of p for values in (%d);\n", name, $1, $1 }
        $1 > 1000 { printf "drop table %s%07d;\n", name, $1 - 1000 }')
shape 0 "names fit" < <(echo "create table p (a int primary key) partition by list (a);" &&
    seq 30000 | awk -v name="${long:0:58}" '{ printf "create table %s%05d partition of p for values in (%d);\n", name, $1, $1 }
        $1 % 2 == 0 { printf "drop table %s%05d;\n", name, $1 / 2 }')
shape 0 "names fit" <<<"create table p (a int) partition by list (a); create table c partition of p default; create index i on p (a);
    alter index c_a_idx attach partition i; alter table p attach partition i default; create index on p (a);"
shape 1 "used more than once" <<<"create index i on t (a); alter table i add unique using index i; create index i on t (a);"
for level in {1..30}; do printf '\\ir %d.sql\n' $((level + 1)) $((level + 1)) >"$work/$level.sql"; done
shape 2 "includes pass the limit of 20,000" <<<'\ir 1.sql'
shape 2 "passes the limit of 1 GiB" < <(echo "create table p ($(each 1500 "c& int," | tr -d '\n') c int);" && each 9000 "create table t& () inherits (p);")
