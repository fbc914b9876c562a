-- A database's named objects as a catalog file for catcache_sim, from PostgreSQL 13 on. Any user
-- can run it:
--
--     PGCLIENTENCODING=UTF8 psql -X -f export.sql mydb > catalog.csv
--
-- PGOPTIONS='-c catcache_sim.builtin=on' includes PostgreSQL's own objects. Objects that follow from
-- others are left out: TOAST tables, row and array types, system columns, internal triggers, and
-- PostgreSQL's own not-null constraints, which initdb names to fit.
copy (
with wanted as (
    select coalesce(current_setting('catcache_sim.builtin', true), '') = 'on' as builtin
), schemas as (
    select n.oid, n.nspname
    from pg_catalog.pg_namespace n, wanted
    where n.nspname !~ '^pg_(toast|temp_)'
      and (builtin or n.nspname not in ('pg_catalog', 'information_schema'))
), relations as (
    select c.oid, s.nspname, c.relname, c.relkind, c.reltoastrelid,
           coalesce(pg_column_size(c.relacl), 0) + coalesce(pg_column_size(c.reloptions), 0)
               + coalesce(pg_column_size(c.relpartbound), 0) as extra_bytes
    from pg_catalog.pg_class c join schemas s on s.oid = c.relnamespace
), types as (
    select t.oid, s.nspname, t.typname, t.typtype
    from pg_catalog.pg_type t
    join schemas s on s.oid = t.typnamespace
    left join pg_catalog.pg_class c on c.oid = t.typrelid
    left join pg_catalog.pg_type element on element.oid = t.typelem and element.typarray = t.oid
    where coalesce(c.relkind, 'c') = 'c' and element.oid is null
), objects (rank, kind, schema, parent, name, subkind, arguments, columns, toast, position, extra_bytes) as (
    select 1, 'schema', ''::name, ''::name, nspname, null, null, null::int2, null, 0::real, null::int
    from schemas
    union all
    select 2, 'type', nspname, '', typname,
           case typtype when 'e' then 'enum' when 'c' then 'composite'
                        when 'd' then 'domain' when 'r' then 'range' end,
           null, null, null, 0, null
    from types
    union all
    select 3, 'enum_label', t.nspname, t.typname, e.enumlabel, null, null, null, null, e.enumsortorder, null
    from pg_catalog.pg_enum e join types t on t.oid = e.enumtypid
    union all
    select 4, case when relkind in ('v', 'm') then 'view' when relkind = 'S' then 'sequence' else 'table' end,
           nspname, '', relname,
           case relkind when 'p' then 'partitioned' when 'f' then 'foreign' when 'm' then 'materialized' end,
           null, null, case when reltoastrelid <> 0 then 'yes' end, 0, nullif(extra_bytes, 0)
    from relations
    where relkind in ('r', 'p', 'f', 'v', 'm', 'S')
    union all
    select 5, 'column', r.nspname, r.relname, a.attname, null, null, null, null, a.attnum, null
    from pg_catalog.pg_attribute a join relations r on r.oid = a.attrelid
    where a.attnum > 0 and not a.attisdropped and r.relkind in ('r', 'p', 'f', 'v', 'm', 'c')
    union all
    select 6, 'index', r.nspname, owner.relname, r.relname, null, null, i.indnatts, null, 0, null
    from pg_catalog.pg_index i
    join relations r on r.oid = i.indexrelid
    join pg_catalog.pg_class owner on owner.oid = i.indrelid
    union all
    select 7, 'constraint', s.nspname, coalesce(r.relname, t.typname), c.conname,
           case c.contype when 'p' then 'primary_key' when 'u' then 'unique' when 'x' then 'exclusion'
                          when 'f' then 'foreign_key' when 'c' then 'check' when 'n' then 'not_null'
                          when 't' then 'trigger' end,
           null, null, null, 0, null
    from pg_catalog.pg_constraint c
    join schemas s on s.oid = c.connamespace
    left join pg_catalog.pg_class r on r.oid = c.conrelid
    left join pg_catalog.pg_type t on t.oid = c.contypid
    where c.contype <> 'n' or s.nspname not in ('pg_catalog', 'information_schema')
    union all
    select 8, 'function', s.nspname, '', p.proname, null,
           nullif(pg_catalog.oidvectortypes(p.proargtypes), ''), null, null, 0, null
    from pg_catalog.pg_proc p join schemas s on s.oid = p.pronamespace
    union all
    select 9, 'trigger', r.nspname, r.relname, t.tgname, null, null, null, null, 0, null
    from pg_catalog.pg_trigger t join relations r on r.oid = t.tgrelid
    where not t.tgisinternal
    union all
    select 10, 'role', '', '', rolname, null, null, null, null, 0, null
    from pg_catalog.pg_roles, wanted
    where builtin or rolname !~ '^pg_'
    union all
    select 11, 'database', '', '', datname, null, null, null, null, 0, null
    from pg_catalog.pg_database, wanted
    where builtin or datname not in ('template0', 'template1')
), guard (formula) as (
    -- An apostrophe keeps a spreadsheet from running a name. catcache_sim takes it off again.
    values (E'^(''*[-=+@\\t\\r])')
)
select kind,
       nullif(regexp_replace(o.schema::text, formula, E'''\\1'), '') as schema,
       nullif(regexp_replace(o.parent::text, formula, E'''\\1'), '') as parent,
       regexp_replace(o.name::text, formula, E'''\\1') as name,
       subkind, arguments, columns, toast, extra_bytes
from objects o, guard
order by rank, o.schema, o.parent, position, o.name, arguments collate "C"
) to stdout with (format csv, header, force_quote (schema, parent, name));
