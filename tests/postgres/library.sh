#!/usr/bin/env bash
# The library against the server, on thousands of names in each kind of encoding.
. tests/postgres/server.sh

# agrees DESCRIPTION OURS THEIRS [FROM]: shows up to three rows that differ, and that there are rows.
agrees() {
    same "$encoding: $1" "true" "$(sql -d "$encoding" -c "
        with pairs as materialized (select $2 as ours, $3 as theirs from ${4:-names})
        (select pairs::text from pairs where ours is distinct from theirs limit 3)
        union all select (count(*) > 400)::text from pairs" 2>&1)"
}

while read -r encoding alphabet; do
    sql -c "create database \"$encoding\" encoding '$encoding' locale 'C' template template0"
    load_probe "$encoding"
    sql -d "$encoding" -v alphabet="$alphabet" -f tests/postgres/names.sql >/dev/null
    agrees "cutting" "our_cut(s)" "s::name::text"
    agrees "hashname" "our_hash(s::name)" "hashname(s::name)"
    agrees "hashnameextended" "our_hash_extended(s::name, hashint8extended(n, 1))" "hashnameextended(s::name, hashint8extended(n, 1))"
    agrees "order" "sign(our_compare(a.s::name, b.s::name))" "sign(btnamecmp(a.s::name, b.s::name))" "names a join names b on b.n = a.n + 3"
    agrees "quoting" "our_quote(s)" "quote_ident(s)"
    agrees "quoted identifiers" "our_parse(quote_ident(s))" "lexed(quote_ident(s))"
    agrees "unquoted identifiers" "our_parse('X' || s)" "lexed('X' || s)" "names where n % 4 < 3"
    agrees "generated names" "ours" "theirs" "generated_names()"
done <<'END'
UTF8 жЖé温🌱
WIN1251 жЖя
EUC_JP 温ｱ丂
EUC_TW 温乂中
EUC_KR 가溫
EUC_CN 温中
END

# Our keywords are 18's. In older servers, "recheck" is one and "json" has another category.
encoding=UTF8
agrees "keywords" "(our_keyword(word), our_quote(word))" "(catcode, quote_ident(word))" \
    "pg_get_keywords() where word not in ('recheck', 'json') or current_setting('server_version_num')::int >= 180000"

agrees "escaped identifiers" "our_parse(s)" "lexed(s)" "escaped"
same "many are valid, and many are not" "t" \
    "$(sql -d UTF8 -c "select least(count(lexed(s)), count(*) - count(lexed(s))) > 1000 from escaped")"

. tests/postgres/recipes.sh

docs_file docs/library.md route.c | cc -Iname -x c - -x none "$BUILD/lib/64/libpgname64.a" -o "$work/route"
same "the docs' example routes rows as the server does" "$(sql -f <(docs_file docs/library.md orders.sql) -c "
    insert into orders select 'acme', generate_series(1, 5);
    select format('(%L, %s) is in %s', tenant, id, tableoid::regclass) from orders order by id")" "$("$work/route")"

key="a, b, c, d, e, f, g, h, i, j, k, l"
sql -d UTF8 -c "
    create view keys ($key) as
    select case when n % 7 > 0 then s end, s::varchar, s::name, convert_to(s, 'UTF8'), md5(s)::uuid, (n - 2500)::int2,
           case when n % 5 > 0 then hashtext(s) end, hashtext(s)::oid, '2000-01-01'::date + hashtext(s) % 9999,
           hashtextextended(s, 0), at::timestamp, at
    from names, lateral (select to_timestamp(abs(hashtext(s)))) t (at);
    create table routed (like keys) partition by hash ($key)"
agrees "hash partitions, on each type of key" \
    "satisfies_hash_partition('routed'::regclass, 1000003, our_remainder(1000003, $key), $key)" true keys
