drop table t;
\ir 1.sql
