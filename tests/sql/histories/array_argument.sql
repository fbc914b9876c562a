create type e as enum ();
create function f(e[]) returns int language sql return 1;
create function f(_e) returns int language sql return 1;
