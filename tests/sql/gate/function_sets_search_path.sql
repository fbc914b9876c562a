-- On a server, this runs.
create schema s;
create function f() returns text language sql as $$ select set_config('search_path', 's', false) $$;
create table t ();
select f();
create table t ();
