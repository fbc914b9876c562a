create table t (id int primary key);
alter table t rename to u;
create table t (id int constraint t_pkey primary key);
