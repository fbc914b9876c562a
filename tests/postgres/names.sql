-- Seeded names of every length, drawn from :'alphabet' and some ASCII. Many share a long start.
select from setseed(0.5);
create table names as
select n, substr(repeat(substr(:'alphabet', 1, 1), 70), 1, case when n % 3 = 0 then n % 70 else 0 end)
       || (select string_agg(substr(letters, 1 + floor(random() * length(letters))::int, 1), '' order by i)
           from generate_series(0, n % 83) i) as s
from generate_series(1, 5000) n,
     lateral (select 'abcxyz_09' || case when n % 4 > 0 then :'alphabet' || 'AZ$' else '' end
                     || case when n % 4 = 3 then '" .' else '' end) as choice (letters);

-- Escaped identifiers, made of good and bad pieces, and with or without a UESCAPE clause.
create table escaped as
select prefix || replace((select string_agg(pieces[1 + floor(random() ^ 3 * cardinality(pieces))::int], '' order by i)
                          from generate_series(0, n % 4 * (1 + n % 11)) i), '\', escape) || '"' || clause as s
from generate_series(1, 300) n, unnest(array['U&"', 'u&"']) prefix,
     (select array['\0416', 'A', '\+01F331', '\D83C\dF31', '\\', '""', '\0061', '\6e29', '\0022', '\007F', '\0080', '\07ff',
                   '\0800', '\FFFF', '\+010000', '\+10FFFF', '\+00D83C\+00DF31', '\0000', '\+110000', '\D83C', '\DF31',
                   '\D83C\0041', '\04', '\g000', '\']) p (pieces),
     (values ('\', ''), ('!', ' UESCAPE ''!'''), ('z', E'uescape--\n/* a /* b */ */''z'''), ('\', ' uescape E''\\'''),
             ('*', ' uescape $$*$$'), ('\', ' uescape ''!'''), ('a', ' uescape ''a'''), ('+', ' uescape ''+'''),
             ('!', ' uescape ''!!'''), ('!', ' uescape'), ('!', E' uescape ''!''\n''!''')) e (escape, clause);

-- The name that the lexer makes of some SQL, or null if it is refused.
create function lexed(identifier text) returns text language plpgsql as $$
declare alias text;
begin
    execute format('select json_object_keys(to_json(r)) from (select 1 as %s) r', identifier) into alias;
    return alias;
exception when syntax_error then
    return null;
end $$;

-- Creates objects without naming them, and lists each name beside the one that we predicted.
create function generated_names() returns table (ours text, theirs text) language plpgsql as $$
declare
    pair record;
    taken text;
    created oid;
begin
    for pair in select a.n, 't' || a.s as t, 'a' || b.s as a, 'b' || c.s as b
                from names a join names b on b.n = a.n + 1000 join names c on c.n = a.n + 2001
                where a.n <= 150 loop
        create schema scratch;
        for copy in 1..3 loop
            -- Long tables that differ only near the cut get the same stem, and so counters.
            pair.t := our_cut(substr(our_cut(pair.t || 'xx'), 1, length(our_cut(pair.t || 'xx')) - 1) || copy);
            select coalesce(string_agg(name, E'\n'), '') into taken
            from (select relname from pg_class where relnamespace = 'scratch'::regnamespace
                  union select conname from pg_constraint where connamespace = 'scratch'::regnamespace) t (name);
            continue when pair.t = any (string_to_array(taken, E'\n'));
            execute format('create table scratch.%1$I (%2$I serial primary key, %3$I int check (%3$I > 0) references scratch.%1$I,
                            unique (%2$I, %3$I)); create index on scratch.%1$I (%3$I, %3$I)', pair.t, pair.a, pair.b);
            created := format('scratch.%I', pair.t)::regclass;
            return query
            select our_generated(pair.t, columns, label, taken, label in ('key', 'idx')), name::text
            from (select conname, case contype when 'p' then 'pkey' when 'u' then 'key' when 'c' then 'check'
                                               when 'f' then 'fkey' else 'not_null' end,
                         case contype when 'p' then '' when 'u' then pair.a || E'\n' || pair.b
                                      when 'n' then pair.a else pair.b end
                  from pg_constraint where conrelid = created
                  union all
                  select relname, 'idx', pair.b || E'\n' || pair.b from pg_index join pg_class on oid = indexrelid
                  where indrelid = created and not indisunique
                  union all
                  select relname, 'seq', pair.a from pg_depend join pg_class on oid = objid
                  where refobjid = created and relkind = 'S' and classid = 'pg_class'::regclass) made (name, label, columns);
        end loop;
        drop schema scratch cascade;
    end loop;
end $$;
