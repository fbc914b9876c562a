create table t ();
\ir ./include_itself.sql
