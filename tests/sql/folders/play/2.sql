-- !Ups
create table t ();
