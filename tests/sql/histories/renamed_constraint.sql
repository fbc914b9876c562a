create table t (a int primary key);
alter table t rename constraint t_pkey to k;
create table k ();
