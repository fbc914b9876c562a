-- On a server, this runs.
create foreign data wrapper w;
create server s foreign data wrapper w;
create foreign table t () server s;
drop foreign data wrapper w cascade;
create table t ();
