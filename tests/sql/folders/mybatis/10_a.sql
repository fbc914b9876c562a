create table t ();
-- //@UNDO
drop table t;
