-- On a server, this fails.
create table t ();
create table u ();
create view v as select from u;
drop table u cascade;
create table t ();
