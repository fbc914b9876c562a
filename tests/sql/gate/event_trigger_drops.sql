-- On a server, this runs.
create function f() returns event_trigger language plpgsql as $$ begin drop table if exists u; end $$;
create event trigger g on ddl_command_end when tag in ('CREATE TABLE') execute function f();
create table u ();
create table u ();
