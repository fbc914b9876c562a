-- On a server, this runs.
create type r as (a int);
create table t of r;
drop type r cascade;
create table t ();
