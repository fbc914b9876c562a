create table t (a int primary key);
alter table t rename to u;
create table t (a int primary key);
