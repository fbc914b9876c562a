drop table t;
create table t ();
