create table t (a int);
create index on t (a);
create index on t (a);
create index on t (a);
drop index t_a_idx1;
create index on t (a);
