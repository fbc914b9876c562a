-- On a server, this runs.
create domain number as int;
create table t (a number);
