-- On a server, this runs.
create schema s;
select set_config('search_path', 's' || '', false);
create table t ();
create table public.t ();
