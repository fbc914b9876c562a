create table p (a int);
create table c (b int) inherits (p);
alter table p add z int;
alter table c add z int;
