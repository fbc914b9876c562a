-- On a server, this runs.
create schema tester;
create table public.t ();
set role tester;
create table t ();
