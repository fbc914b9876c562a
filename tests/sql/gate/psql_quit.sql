-- On a server, this runs.
create table t ();
\q
create table t ();
