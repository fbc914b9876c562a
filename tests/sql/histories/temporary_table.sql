create temp table t ();
create table t ();
drop table t;
create table t ();
