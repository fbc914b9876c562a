-- Up Migration
create table t ();
drop table t;
create table t ();
-- Down Migration
create table t ();
