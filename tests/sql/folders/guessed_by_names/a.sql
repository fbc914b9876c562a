create index on t (a);
create table t ();
