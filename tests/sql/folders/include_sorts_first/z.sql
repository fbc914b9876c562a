\i b/tables.sql
