\ir b.sql;
\q
create table t ();
create table t ();
