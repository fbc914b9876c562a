create schema s;
create table s.t (a int);
set search_path = s, public;
create index i on t (a);
create table public.i ();
create table i ();
