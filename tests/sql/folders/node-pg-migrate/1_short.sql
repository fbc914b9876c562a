-- Up Migration
create table u ();
drop table u;
