-- On a server, this runs.
\set name t
create table t ();
drop table :name;
create table t ();
