-- On a server, this runs.
create table t (a int, b int);
create statistics s on a, b from t;
drop table t;
create table t ();
