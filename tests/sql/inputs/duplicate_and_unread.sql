create table t ();
drop table t;
create table t ();
create table t ();
create tabel u ();
