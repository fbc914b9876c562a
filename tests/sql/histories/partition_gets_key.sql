create table p (a int primary key) partition by list (a);
create table c partition of p default;
