-- On a server, this runs.
create function f(text) returns text immutable language sql return $1;
create table t (a text);
create index i on t (f(a));
drop function f cascade;
create index i on t (a);
