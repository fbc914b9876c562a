-- Reads every row of pg_attribute, and groups them by a name.
SELECT attname, count(*) FROM pg_attribute GROUP BY attname ORDER BY 2 DESC, 1 LIMIT 10;
