-- A database's named objects as a catalog file for catcache_sim, from PostgreSQL 13 on. Any user
-- can run it:
--
--     PGCLIENTENCODING=UTF8 psql -X -f export.sql mydb > catalog.csv
--
-- PGOPTIONS='-c catcache_sim.builtin=on' includes PostgreSQL's own objects. Objects that follow from
-- others are left out: TOAST tables, row and array types, system columns, internal triggers, views'
-- rules, and PostgreSQL's own not-null constraints, which initdb names to fit.
\set ON_ERROR_STOP on
\set QUIET on
begin read only;
set local search_path = pg_catalog, pg_temp;
set local standard_conforming_strings = on;
set local jit = off;
set local enable_nestloop = off; -- the catalogs' own statistics may be far out of date

-- The cluster's names are in the encoding of whichever database made them. One that cannot be
-- converted would end the export, so it is listed by its oid and marked as unreadable.
do $$
declare
    shared record;
    unreadable oid[] := '{}';
begin
    for shared in select oid, rolname as name from pg_roles
                  union all select oid, datname from pg_database
                  union all select oid, spcname from pg_tablespace loop
        begin
            if current_setting('catcache_sim.raw', true) is distinct from 'on' then
                perform convert_to(shared.name::text, 'UTF8');
            end if;
        exception when character_not_in_repertoire or untranslatable_character then
            unreadable := unreadable || shared.oid;
        end;
    end loop;
    perform set_config('catcache_sim.unreadable', unreadable::text, true);
end $$;

copy (
with wanted as (
    select builtin, case when builtin then 0 else 16384 end::oid as first_oid
    from (select coalesce(current_setting('catcache_sim.builtin', true), '') = 'on' as builtin) setting
), schemas as (
    select n.oid, n.nspname
    from pg_namespace n, wanted
    where n.nspname !~ '^pg_(toast|temp_)'
      and (builtin or n.nspname not in ('pg_catalog', 'information_schema'))
), relations as (
    select c.oid, s.nspname, c.relname, c.relkind, c.reltoastrelid, c.relnamespace, c.reltuples, c.relrowsecurity,
           coalesce(pg_column_size(c.relacl), 0) + coalesce(pg_column_size(c.reloptions), 0)
               + coalesce(pg_column_size(c.relpartbound), 0) as extra_bytes
    from pg_class c join schemas s on s.oid = c.relnamespace
), types as (
    select t.oid, s.nspname, t.typname, t.typtype
    from pg_type t
    join schemas s on s.oid = t.typnamespace
    left join pg_class c on c.oid = t.typrelid
    left join pg_type element on element.oid = t.typelem and element.typarray = t.oid
    where coalesce(c.relkind, 'c') = 'c' and element.oid is null
), functions as (
    select p.oid, s.nspname, p.proname, p.prokind, p.proargnames, p.proargmodes,
           nullif(oidvectortypes(p.proargtypes), '') as arguments
    from pg_proc p join schemas s on s.oid = p.pronamespace
), shared as materialized (
    select rank, kind, case when is_unreadable then ('oid ' || oid)::name else name end as name, is_unreadable
    from (select 10 as rank, 'role' as kind, oid, rolname as name from pg_roles
          union all select 11, 'database', oid, datname from pg_database
          union all select 12, 'tablespace', oid, spcname from pg_tablespace) objects,
         lateral (select oid = any (current_setting('catcache_sim.unreadable')::oid[]) as is_unreadable) test

-- catalog and id say where to look for the extension: for a member, they are its owner's.
), objects (rank, kind, schema, parent, name, subkind, arguments, position, catalog, id) as (
    select 1, 'schema', ''::name, ''::name, nspname, null, null, 0::real, 'pg_namespace'::regclass, oid
    from schemas
    union all
    select 2, 'type', nspname, '', typname,
           case typtype when 'e' then 'enum' when 'c' then 'composite'
                        when 'd' then 'domain' when 'r' then 'range' end,
           null, 0, 'pg_type', oid
    from types
    union all
    select 3, 'enum_label', t.nspname, t.typname, e.enumlabel, null, null, e.enumsortorder, 'pg_type', t.oid
    from pg_enum e join types t on t.oid = e.enumtypid
    union all
    select 4, case when relkind in ('v', 'm') then 'view' when relkind = 'S' then 'sequence' else 'table' end,
           nspname, '', relname,
           case relkind when 'p' then 'partitioned' when 'f' then 'foreign' when 'm' then 'materialized' end,
           null, 0, 'pg_class', oid
    from relations
    where relkind in ('r', 'p', 'f', 'v', 'm', 'S')
    union all
    select 5, 'column', r.nspname, r.relname, a.attname, null, null, a.attnum,
           case r.relkind when 'c' then 'pg_type' else 'pg_class' end::regclass,
           case r.relkind when 'c' then (select reltype from pg_class where oid = r.oid) else r.oid end
    from pg_attribute a join relations r on r.oid = a.attrelid
    where a.attnum > 0 and not a.attisdropped and r.relkind in ('r', 'p', 'f', 'v', 'm', 'c')
    union all
    select 6, 'index', r.nspname, owner.relname, r.relname, null, null, 0, 'pg_index', r.oid
    from pg_index i
    join relations r on r.oid = i.indexrelid
    join pg_class owner on owner.oid = i.indrelid
    union all
    select 7, 'constraint', s.nspname, coalesce(r.relname, t.typname), c.conname,
           case c.contype when 'p' then 'primary_key' when 'u' then 'unique' when 'x' then 'exclusion'
                          when 'f' then 'foreign_key' when 'c' then 'check' when 'n' then 'not_null'
                          when 't' then 'trigger' end,
           null, 0, coalesce(r.tableoid, t.tableoid)::regclass, coalesce(r.oid, t.oid)
    from pg_constraint c
    join schemas s on s.oid = c.connamespace
    left join pg_class r on r.oid = c.conrelid
    left join pg_type t on t.oid = c.contypid
    where c.contype <> 'n' or s.nspname not in ('pg_catalog', 'information_schema')
    union all
    select 8, 'function', nspname, '', proname,
           case prokind when 'p' then 'procedure' when 'a' then 'aggregate' end, arguments, 0, 'pg_proc', oid
    from functions
    union all
    select 9, 'trigger', r.nspname, r.relname, t.tgname, case t.tgtype & 1 when 0 then 'statement' end,
           null, 0, 'pg_class', r.oid
    from pg_trigger t join relations r on r.oid = t.tgrelid
    where not t.tgisinternal
    union all
    select rank, kind, '', '', name, null, null, 0, null, is_unreadable::int::oid
    from shared, wanted
    where builtin or case kind when 'database' then name not in ('template0', 'template1') else name !~ '^pg_' end
    union all
    select 13, 'parameter', nspname, proname, name::name,
           case when mode in ('o', 't') then 'out' when mode = 'b' then 'inout' end,
           arguments, number, 'pg_proc', oid
    from functions, unnest(proargnames, proargmodes) with ordinality parameter (name, mode, number)
    where name <> ''
    union all
    select 14, 'policy', r.nspname, r.relname, p.polname, null, null, 0, 'pg_class', r.oid
    from pg_policy p join relations r on r.oid = p.polrelid
    union all
    select 15, 'rule', r.nspname, r.relname, w.rulename, null, null, 0, 'pg_class', r.oid
    from pg_rewrite w join relations r on r.oid = w.ev_class
    where w.rulename <> '_RETURN'
    union all
    select 16, 'operator', s.nspname, '', o.oprname, null,
           concat_ws(', ', format_type(nullif(o.oprleft, 0), null), format_type(nullif(o.oprright, 0), null),
                     case o.oprright when 0 then 'none' end),
           0, 'pg_operator', o.oid
    from pg_operator o join schemas s on s.oid = o.oprnamespace
    union all
    select 17, o.kind, s.nspname, coalesce(m.amname, ''), o.name, null, null, 0, o.tableoid::regclass, o.oid
    from (select 'statistics', tableoid, oid, stxnamespace, stxname, 0::oid from pg_statistic_ext
          union all select distinct on (collnamespace, collname) -- one name may serve several encodings
                           'collation', tableoid, oid, collnamespace, collname, 0 from pg_collation
          union all select 'conversion', tableoid, oid, connamespace, conname, 0 from pg_conversion
          union all select 'text_search_configuration', tableoid, oid, cfgnamespace, cfgname, 0 from pg_ts_config
          union all select 'text_search_dictionary', tableoid, oid, dictnamespace, dictname, 0 from pg_ts_dict
          union all select 'text_search_parser', tableoid, oid, prsnamespace, prsname, 0 from pg_ts_parser
          union all select 'text_search_template', tableoid, oid, tmplnamespace, tmplname, 0 from pg_ts_template
          union all select 'operator_class', tableoid, oid, opcnamespace, opcname, opcmethod from pg_opclass
          union all select 'operator_family', tableoid, oid, opfnamespace, opfname, opfmethod from pg_opfamily
         ) o (kind, tableoid, oid, namespace, name, method)
    join schemas s on s.oid = o.namespace
    left join pg_am m on m.oid = o.method
    union all
    select 18, o.kind, '', '', o.name, null, null, 0, o.tableoid::regclass, o.oid
    from (select 'publication', tableoid, oid, pubname from pg_publication
          union all select 'event_trigger', tableoid, oid, evtname from pg_event_trigger
          union all select 'access_method', tableoid, oid, amname from pg_am
          union all select 'foreign_data_wrapper', tableoid, oid, fdwname from pg_foreign_data_wrapper
          union all select 'foreign_server', tableoid, oid, srvname from pg_foreign_server
          union all select 'language', tableoid, oid, lanname from pg_language
          union all select 'extension', tableoid, oid, extname from pg_extension
         ) o (kind, tableoid, oid, name), wanted
    where o.oid >= first_oid
    union all
    select 19, 'subscription', '', '', subname, null, null, 0, null, 0
    from pg_subscription
    where subdbid = (select oid from pg_database where datname = current_database())
    union all
    select 20, 'replication_slot', '', '', slot_name, null, null, 0, null, 0
    from pg_replication_slots
), ancestors as (
    select i.inhrelid, case when parent.relnamespace = child.relnamespace then '' else n.nspname || '.' end
                       || parent.relname as name
    from pg_inherits i
    join pg_class child on child.oid = i.inhrelid
    join pg_class parent on parent.oid = i.inhparent
    join pg_namespace n on n.oid = parent.relnamespace
    where i.inhseqno = 1
), members as (
    select d.classid, d.objid, e.extname
    from pg_depend d join pg_extension e on e.oid = d.refobjid
    where d.deptype = 'e' and d.refclassid = 'pg_extension'::regclass

-- The rest is for footprint. Of statistics, only their sizes are read.
), statistics as materialized (
    -- A pg_statistic row has 104 bytes and then its arrays, which a backend keeps compressed.
    select schemaname, tablename, attname,
           104 + (select coalesce(sum((bytes + 3) / 4 * 4), 0) from unnest(array[
                      pg_column_size(most_common_vals), pg_column_size(most_common_freqs),
                      pg_column_size(histogram_bounds), pg_column_size(most_common_elems),
                      pg_column_size(most_common_elem_freqs), pg_column_size(elem_count_histogram),
                      case when correlation is not null then 25 end]) bytes) as bytes
    from pg_stats
    where not inherited
), trees (rank, id, name, tree) as materialized (
    -- Before 16, a view's tree has two more copies of the view's columns.
    select case rulename when '_RETURN' then 4 else 15 end, ev_class, rulename,
           regexp_replace(ev_action::text || ev_qual::text,
                          case rulename when '_RETURN' then '\{\w+ :alias \{ALIAS :aliasname (old|new) [^}]*\}[^}]*\}[^}]*\}' else '^' end,
                          '', 'g')
    from pg_rewrite join relations r on r.oid = ev_class
    union all
    select 14, polrelid, polname, concat(polqual, polwithcheck, '()')
    from pg_policy join relations r on r.oid = polrelid
    where r.relrowsecurity
    union all
    select 6, indexrelid, r.relname, concat(indexprs, indpred)
    from pg_index join relations r on r.oid = indexrelid
    where indexprs is not null or indpred is not null

-- What PostgreSQL 18 allocates for each mark in a tree's text. Most nodes, and lists, take 72 bytes.
-- The other weights are fitted to the views, rules and policies of the project's test schemas.
), marks (mark, bytes) as (
    values ('{', 72), ('(', 72), ('(b)', -72), ('(b ', -48), ('{QUERY ', 448), (':rtekind ', 192),
           (':rtekind 0 ', 72), ('{RTEPERMISSIONINFO ', -72), ('{AGGREF ', 64), ('{RANGETBLREF ', -56),
           ('{TARGETENTRY ', 40), ('"', 30), (':constbyval false ', 24)
), figures (rank, id, name, statistics_bytes, definition_bytes, tree_bytes) as (
    select 5, a.attrelid, a.attname,
           case when s.bytes is not null then s.bytes::text
                when r.reltuples > 0 and (row_security_active(r.oid) or not has_column_privilege(r.oid, a.attnum, 'select'))
                then 'hidden' end,
           octet_length(d.adbin::text), null::bigint
    from pg_attribute a
    join relations r on r.oid = a.attrelid and r.relkind in ('r', 'p', 'f', 'm')
    left join statistics s on (s.schemaname, s.tablename, s.attname) = (r.nspname, r.relname, a.attname)
    left join pg_attrdef d on (d.adrelid, d.adnum) = (a.attrelid, a.attnum)
    where a.attnum > 0 and not a.attisdropped
    union all
    select 7, conrelid, conname, null, octet_length(conbin::text), null
    from pg_constraint
    where contype = 'c' and conrelid <> 0
    union all
    select 8, oid, proname, null,
           (select sum(bytes)::int from unnest(array[pg_column_size(prosrc), pg_column_size(proargnames),
                pg_column_size(proallargtypes), pg_column_size(proargmodes), pg_column_size(proargdefaults),
                pg_column_size(proconfig), pg_column_size(proacl)]) bytes), null
    from pg_proc
    union all
    select 9, tgrelid, tgname, null, nullif(coalesce(octet_length(tgqual::text), 0) + octet_length(tgargs), 0), null
    from pg_trigger
    where not tgisinternal
    union all
    select rank, id, case rank when 4 then r.relname else name end, null,
           nullif(coalesce(pg_column_size(i.indexprs), 0) + coalesce(pg_column_size(i.indpred), 0), 0),
           (select sum((octet_length(tree) - octet_length(replace(tree, mark, ''))) / length(mark) * bytes) from marks)
    from trees
    join pg_class r on r.oid = id
    left join pg_index i on i.indexrelid = id
), dropped as (
    select attrelid, count(*) from pg_attribute where attisdropped group by 1
), internal as (
    select tgrelid, count(*) from pg_trigger where tgisinternal group by 1
), support as (
    -- For each key column, an index has room for as many as its method has in PostgreSQL 18.
    select i.indexrelid, i.indnkeyatts * case m.amname when 'hash' then 3 when 'gin' then 7 when 'spgist' then 7
                                                       when 'gist' then 12 when 'brin' then 15 else 6 end as count
    from pg_index i join pg_class c on c.oid = i.indexrelid join pg_am m on m.oid = c.relam
), guard (formula) as (
    -- An apostrophe keeps a spreadsheet from running a name. catcache_sim takes it off again.
    values (E'^(''*[-=+@\\t\\r])')
)
select kind,
       nullif(regexp_replace(o.schema::text, formula, E'''\\1'), '') as schema,
       nullif(regexp_replace(o.parent::text, formula, E'''\\1'), '') as parent,
       regexp_replace(o.name::text, formula, E'''\\1') as name,
       subkind, arguments, i.indnatts as columns,
       case when r.reltoastrelid <> 0 then 'yes' end as toast,
       nullif(r.extra_bytes, 0) as extra_bytes,
       regexp_replace(a.name, formula, E'''\\1') as inherits,
       regexp_replace(m.extname::text, formula, E'''\\1') as extension,
       case when o.catalog is null and o.id = 1 then 'yes' end as unreadable,
       f.statistics_bytes, f.definition_bytes, f.tree_bytes, dropped.count as dropped_columns,
       internal.count as internal_triggers, support.count as support_functions
from objects o
cross join guard
left join relations r on r.oid = case o.rank when 4 then o.id end
left join ancestors a on a.inhrelid = r.oid
left join pg_index i on i.indexrelid = case o.rank when 6 then o.id end
left join members m on m.classid = case o.rank when 6 then 'pg_class' else o.catalog end
                   and m.objid = coalesce(i.indrelid, o.id)
left join figures f on (f.rank, f.id, f.name) = (o.rank, o.id, o.name)
left join dropped on dropped.attrelid = r.oid
left join internal on internal.tgrelid = r.oid
left join support on support.indexrelid = i.indexrelid
order by o.rank, case when o.rank >= 17 then kind end,
         o.schema, o.parent, case o.rank when 13 then arguments end collate "C", position, o.name, arguments collate "C"
) to stdout with (format csv, header, force_quote (schema, parent, name, inherits));
commit;
