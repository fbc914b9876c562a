-- atlas:checkpoint

create table t ();
