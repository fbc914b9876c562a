create table seed ();
create table _seed ();
