create schema s;
\ir 1.sql
set search_path = s;
create table t ();
\ir 2.sql
