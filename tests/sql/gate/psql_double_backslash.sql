-- On a server, this fails.
create table t ();
\echo 'a \\ b' \\ create table t ();
