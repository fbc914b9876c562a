-- What an ORM asks before it uses a table: its columns, and the other relations of its schema.
SELECT col.attnum, col.attname, ty.typname, col.attnotnull, pg_get_expr(def.adbin, def.adrelid) AS initial
FROM pg_attribute col
JOIN pg_type ty ON ty.oid = col.atttypid
LEFT JOIN pg_attrdef def ON (def.adrelid, def.adnum) = (col.attrelid, col.attnum)
WHERE col.attrelid = to_regclass('customers') AND col.attnum > 0
ORDER BY 1;
SELECT relname, relkind FROM pg_class WHERE relnamespace = to_regnamespace('public') AND relkind <> 'i' ORDER BY relname;
