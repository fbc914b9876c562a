create table t ();
\ir none.sql
\cd sub
