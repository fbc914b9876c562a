-- migrate:up
create table t ();
