-- Plans a query on each table and materialized view, and prints the used and allocated cache memory.
select 'select * from ' || c.oid::regclass || ' limit 0'
from pg_class c
where c.oid >= 16384 and c.relkind in ('m', 'p', 'r') and not c.relispartition \gexec
select current_setting('server_version_num')::int >= 180000 as has_paths \gset
\if :has_paths
select sum(used_bytes), sum(total_bytes)
from pg_backend_memory_contexts
where path && (select path[2:2] from pg_backend_memory_contexts where name = 'CacheMemoryContext');
\else
select sum(used_bytes), sum(total_bytes) from pg_backend_memory_contexts where 'CacheMemoryContext' in (name, parent);
\endif
