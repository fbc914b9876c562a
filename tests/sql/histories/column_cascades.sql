create table t (a int);
create view v as select a from t;
create table u ();
alter table t drop a cascade;
