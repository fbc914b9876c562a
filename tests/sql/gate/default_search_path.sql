-- On a server, this runs.
create schema s;
alter database gate set search_path = s;
\c gate
create table t ();
create table public.t ();
