create table t ();
drop table t;
