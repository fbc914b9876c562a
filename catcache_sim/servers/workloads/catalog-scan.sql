-- Reads every row of pg_attribute, and groups them by a name. No index has the type, so the plan is the same at every size.
SELECT attname, count(*), max(atttypid) FROM pg_attribute GROUP BY attname ORDER BY 2 DESC, 1 LIMIT 10;
