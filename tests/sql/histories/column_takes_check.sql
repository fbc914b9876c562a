create table t (a int unique, b int check (b > 0));
alter table t drop b;
