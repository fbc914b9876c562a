-- On a server, this fails.
create function f() returns trigger language plpgsql as $$ begin drop table u; end $$;
create table u ();
create table t ();
create table u ();
