-- On a server, this runs.
\if false
create table t ();
\else
create table t ();
\endif
