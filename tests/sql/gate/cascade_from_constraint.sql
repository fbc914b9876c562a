-- On a server, this runs.
create table t (a int primary key, b int);
create view v as select a, b from t group by a;
alter table t drop constraint t_pkey cascade;
create view v as select;
