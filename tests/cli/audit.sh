#!/usr/bin/env bash
# audit and export, on answers known from real servers.
. tests/harness.sh

migration=tests/data/migration.csv
sim audit --catalog $migration --format json >"$work/audit.json"
same "findings exit 1" 1 $?
holds "the migration at 64" '.sizes[1] | .namedatalen == 64 and .truncated == 16 and [.collisions[].names | length] == [2, 2, 2, 2, 2, 2, 2]
    and (.refused | length) == 1 and (.cut_without_collision | length) == 2' "$work/audit.json"
holds "one pair still collides at 128" '[.sizes[2:][] | .collisions | length] == [1, 0, 0]' "$work/audit.json"
holds "the duplicate stands apart" '[.duplicates[].names] == [["ix_customer", "ix_customer"]]' "$work/audit.json"
holds "stored names end on a character" 'any(.sizes[1].collisions[]; .stored == "АдресРегистрацииЮридическогоЛиц")' "$work/audit.json"
holds "the smallest sizes" '.smallest_without_collision == 157 and .smallest_without_cut == 169' "$work/audit.json"
holds "the built-in catalog" '.smallest_without_collision == 41 and .smallest_without_cut == 53
    and [.sizes[] | [(.collisions | length), ([.collisions[].names[]] | length)]] == [[7, 16], [1, 3], [0, 0]]' \
    <(sim audit --builtin --namedatalen 32 --namedatalen 40,41 --format json)

# at_64 JQ ROW...: the rows of a catalog, in which @ stands for 63 bytes.
long=greenhouse_irrigation_controller_calibration_history_archive_by
at_64() {
    printf '%s\n' kind,schema,parent,name,subkind,arguments "${@:2}" | sed "s/@/$long/g" |
        sim audit --namedatalen 64 --format json | jq -c "$1"
}
silent='[.sizes[0].collisions[].silently_by]'
same "indexes can vanish" '["IF NOT EXISTS"]' "$(at_64 "$silent" index,s,t,@_zone,, index,s,u,@_valve,,)"
same "triggers can be replaced" '["OR REPLACE"]' "$(at_64 "$silent" trigger,s,t,@_ins,, trigger,s,t,@_del,, trigger,s,u,@_upd,,)"
same "roles are cluster-wide" '[null]' "$(at_64 "$silent" role,a,,@_reader,, role,b,,@_writer,, database,,,@_east,,)"
same "a cut name can reach a whole one" '[null]' "$(at_64 "$silent" type,s,,@,enum, type,s,,@_old,enum,)"
same "argument types are compared as types" '[["min","max"]]' "$(at_64 '[.sizes[0].collisions[].names | map(.[64:])]' \
    'function,s,,@_min,,"INT, varchar(9)[]"' 'function,s,,@_max,,"integer,character varying[]"' 'function,s,,@_txt,,"int, text[]"')"
same "a key and its index are one" '[1,1,0]' "$(at_64 '[.objects, .sizes[0].truncated, (.duplicates | length)]' \
    index,s,t,@_pkey,, constraint,s,t,@_pkey,primary_key,)"
same "a key's name must be free among the relations" '[null]' "$(at_64 "$silent" constraint,s,t,@_a,unique, view,s,,@_b,,)"
same "labels are refused, not cut" '[0,2,0]' "$(at_64 '.sizes[0] | [.truncated, (.refused | length), (.collisions | length)]' \
    enum_label,s,e,@,, enum_label,s,e,@x,, enum_label,s,e,@y,,)"
same "a full name in an export looks cut" '["table"]' "$(at_64 '[.look_cut[].kind]' table,s,,@,, table,s,,short,, enum_label,s,e,@,,)"
says 0 "1 cut and 0 refused, with 0 collisions" sim audit --catalog <(echo "${long}x")

stored() {
    jq -nr --arg letter "$2" '$letter * 70' | sim audit --namedatalen 64 --database-encoding "$1" --format json |
        jq -c '.sizes[0] | [(.cut_without_collision[].stored | length), (.refused | length)]'
}
same "letters that fit" "[31,0] [63,0] [21,0] [31,0] [1]" \
    "$(stored UTF8 ж) $(stored win1251 ж) $(stored UTF8 温) $(stored EUC_JP 温) $(stored WIN1251 温)"
says 2 'unknown database encoding "SJIS"; the choices are UTF8' sim audit --catalog $migration --database-encoding SJIS

for size in 16 32 64; do
    for encoding in UTF8 WIN1251; do
        options=(--namedatalen "$size" --database-encoding "$encoding")
        holds "renamed for $size in $encoding, all fits" '.objects == 57 and .duplicates == [] and .smallest_without_cut <= .sizes[0].namedatalen
            and .sizes[0].refused == []' <(sim audit --catalog $migration "${options[@]}" --suggest --all | sim audit "${options[@]}" --format json)
    done
done
sim audit --catalog $migration --suggest -o "$work/renames.csv"
says 0 "names fit" sim audit --catalog "$work/renames.csv" --namedatalen 64
says 0 "table,учет,,СведенияОНачисленных_ЗаГод,,,учет,,Сведения" cat "$work/renames.csv"
same "names that differ only in the middle get numbers" 1000 \
    "$(seq -f "$long%g$long" 1000 | sim audit --suggest | sed 1d | cut -d, -f4 | sort -u | wc -l)"

same "a view's columns are never silent" '[null]' "$(at_64 "$silent" view,s,,v,, column,s,v,@_a,, column,s,v,@_b,,)"
same "a name without a schema is in public" '["IF NOT EXISTS"]' "$(at_64 "$silent" table,,,@_a,, table,public,,@_b,,)"
same "implied tables collide, and are not counted" '[2,1]' "$(at_64 '[.objects, (.sizes[0].collisions | length)]' column,s,@_a,x,, column,s,@_b,y,,)"
same "so do implied schemas" '["schema"]' "$(at_64 '[.sizes[0].collisions[].objects[0].kind]' table,@_a,,x,, table,@_b,,y,,)"
same "a child meets what it inherits, and not its sibling" '[["@_p","@_c"]]' "$(at_64 '[.sizes[0].collisions[].names]' table,s,,p,, table,s,p,c,, \
    table,s,p,d,, column,s,p,@_p,, column,s,c,@_c,, constraint,s,c,@_c,check, constraint,s,d,@_d,check, | sed "s/$long/@/g")"
same "reserved names are refused" '["xmin","pg_app","public"]' "$(at_64 '[.sizes[0].refused[].name]' column,,box,xmin,, schema,,,pg_app,, \
    role,,,public,, role,,,pg_monitor,, view,,,v,, column,,v,xmin,,)"
says 0 "so its full name will not be found" sim audit --namedatalen 64 <(printf 'kind,name\nrole,%s\n' "$(printf 'ж%.0s' {1..40})")

printf 'Orders\nORDERS\n"Orders"\n' >"$work/cases.txt"
holds "--fold folds what is not quoted" '[.duplicates[].names] == [["orders", "orders"]]' <(sim audit "$work/cases.txt" --fold --format json)
echo "${long}_a" >"$work/old.txt"
printf 'x\npublic.%s\n' "${long}_b" >"$work/new.txt"
holds "several inputs are one catalog" "[.sizes[1].collisions[].objects[] | [.file, .line]] == [[\"$work/old.txt\", 1], [\"$work/new.txt\", 2]]" \
    <(sim audit "$work/old.txt" --catalog "$work/old.txt" "$work/new.txt" --format json)
says 1 "${long}_b ($work/new.txt:2)" sim audit "$work/old.txt" "$work/new.txt"
says 1 "At 64 in UTF8, all 2 names fit, but the exit status is 1 for 1 collision at 32." sim audit <(printf '%s\n' "${long:0:40}"{a,b})
says 0 "of the 1 name read, none is too long; this is no all-clear, as 1 column of the input was ignored" sim audit <(printf 'name,colour\nrose,red\n')
says 0 "ignored the column colour" sim audit <(printf 'name,colour\nrose,red\n')
says 1 "with 7 collisions" sim audit $migration -o "$work/report.txt"
same "names stay whole in a pipe" 2 "$(printf 'kind,parent,name\ncolumn,%s,%s\n' "a b $long$long" "c d $long$long" | sim audit --namedatalen 64 | grep -cF " $long$long")"
says 0 "Usage: catcache_sim audit" sim audit -h
says 2 "-h needs a value" sim audit $migration -h

says 2 "--schema sale matches no schema" sim audit $migration --schema sale
printf 'kind,schema,name,extension\ntable,a,%s,\ntable,a,%s,\ntable,b,%s,e\ntable,b,%s,e\ntable,c,%s,e\ntable,c,%s,\n' "$long"{1..6} >"$work/three.csv"
schemas_in() { sim audit "$work/three.csv" --namedatalen 64 --format json "$@" | jq -r '[.sizes[0].collisions[].objects[0].schema] | join("")'; }
same "filters" "ab bc ac" "$(schemas_in --schema '[ab]') $(schemas_in --exclude-schema a) $(schemas_in --exclude-extensions)"
sim audit $migration --format csv >"$work/accepted.csv"
says 0 "none is too long beyond the 17 accepted" sim audit $migration --accept "$work/accepted.csv"
says 2 "Is a directory" sim audit $migration --accept tests/data
says 1 "with 1 collision" sim audit $migration <(echo учет.СведенияОНачисленныхИУплаченныхНалогах) --accept "$work/accepted.csv" --namedatalen 64
says 1 "1 name used more than once" sim audit $migration <(head -n 1 "$work/accepted.csv" && grep -m 1 ix_customer "$work/accepted.csv") \
    --accept "$work/accepted.csv"
says 0 "Passed: no new collision" sim audit <(iconv -t UTF-16LE $migration) --encoding UTF-16LE --accept "$work/accepted.csv"
says 0 "Passed: no new collision" sim audit $migration --accept <(cut -d, -f1-9 "$work/accepted.csv") # as 1.2 wrote it
says 0 "Passed: no new collision" sim audit <(printf '%s\n' "$long"{a,b}) --accept <(printf '%s\n' "$long"{a,b,c} | sim audit --format csv)
says 1 "1 name without 30 bytes to spare" sim audit <(echo "${long:0:40}") --headroom 30 --accept <(echo "${long:0:40}" | sim audit --format csv)

for spelling in WIN1251 windows-1251 cp1251; do
    holds "$spelling is known to both options" '.sizes[0] | .encoding == "WIN1251" and .truncated == 0' \
        <(printf 'ж%.0s' {1..60} | iconv -t CP1251 | sim audit --encoding $spelling --database-encoding $spelling --namedatalen 64 --format json)
done
says 0 "At 64 in LATIN1" sim audit <(echo a) --encoding UNICODE --database-encoding ISO-8859-1
says 0 "At 64 in SQL_ASCII, all 1 name fit" sim audit <(printf 'ж%.0s' {1..60} | iconv -t CP1251) --encoding WIN1251 --database-encoding SQL_ASCII
says 2 "other data follows its gzip data" sim audit <(echo a | gzip && echo b)
says 0 "all 2 names fit" sim audit <(echo a | gzip && echo b | gzip)

new_names() { sim audit --suggest | awk -F, 'NR > 1 { print $9, $4 }' | sort; }
seq -f "measurements_by_sensor_and_region_archive_p%g_customer_identifier_and_created_at_idx" 12000 >"$work/partitions.txt"
printf 'measurements_by_sensor_and_region_%s_customer_identifier_and_created_at_idx\n' north south >>"$work/partitions.txt"
new_names <"$work/partitions.txt" >"$work/forward"
same "the word that tells names apart is kept" 12002 "$(grep -cE '_(p[0-9]+|north|south)_.* .*_\1_' "$work/forward")"
same "the order of rows plays no part" "$(cat "$work/forward")" "$(tac "$work/partitions.txt" | new_names)"
printf '%s\n' "$long"{a..z}"$long" >"$work/alike.txt"
same "nor does it for names that need a number" "$(new_names <"$work/alike.txt")" "$(tac "$work/alike.txt" | new_names)"
says 0 "enum_label,s,status_2,open" sim audit --suggest <(printf '%s\n' kind,schema,parent,name,subkind type,s,,status,enum enum_label,s,status,open, table,s,,status,)
says 0 "ALTER ROUTINE \"s\".U&\"a\"\"\\+00000A$long\"(\"int4\", \"y\"\"\") RENAME TO" \
    sim audit --suggest --format sql <(printf 'kind,schema,name,arguments\nfunction,s,"a""\n%s","int, ""y"""""""\n' $long)

# Names that a browser, a spreadsheet or a terminal would act on.
printf '%s\n' kind,name "table,\"<img src=x>|*\"\"$long\"" "table,=cmd()$long" $'table,\e[2J\xc2\x9b'"$long" "table,''=$long" >"$work/hostile.csv"
for format in text json markdown html; do
    lacks "$format has no control character" $'\e|\xc2\x9b' sim audit --catalog "$work/hostile.csv" --format $format
done
says 0 '<td>&lt;img src=x&gt;|*&quot;green' sim audit --catalog "$work/hostile.csv" --format html
says 0 '| &lt;img src=x&gt;\|\*"green' sim audit --catalog "$work/hostile.csv" --format markdown
says 0 "\"'=cmd()green" sim audit --catalog "$work/hostile.csv" --suggest
same "export guards formulas and reads back the same" "$(sim export --catalog "$work/hostile.csv" --format json)" \
    "$(sim export --catalog "$work/hostile.csv" | sim export --format json)"
says 2 'unknown kind "\x1b[2J"' sim audit --catalog <(printf 'kind,name\n\e[2J,a\n')

same "columns line up for CJK names" 1 "$(sim audit --catalog $migration --namedatalen 64 | grep -E ':[0-9]+$' | tail -n 2 | sed "s/:[0-9]*$//" |
    while IFS= read -r line; do wc -L <<<"$line"; done | sort -u | wc -l)"
seq -f "$long%g" 50 >"$work/many.txt"
says 1 "... and 42 more; --all lists them" on_terminal "$simulator" audit --catalog "$work/many.txt"
says 2 "holds no names" sim audit </dev/null
says 1 "took 1 line above the header as a title" sim audit --catalog <(echo "Our schema" && cat $migration)
says 2 "is the input, and would be lost" sim audit --catalog "$work/many.txt" -o "$work/many.txt"
