-- On a server, this fails.
create table t ();
begin;
drop table t;
rollback;
create table t ();
