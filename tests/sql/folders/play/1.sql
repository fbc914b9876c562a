# a comment
# --- !Ups
create table t ();
drop table t;
# --- !Downs
create table t ();
