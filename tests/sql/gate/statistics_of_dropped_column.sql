-- On a server, this runs.
create table t (a int, b int, c int);
create statistics s on a, b from t;
alter table t drop b;
create statistics s on a, c from t;
