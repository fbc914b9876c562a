-- On a server, this runs.
create table t ();
create function f() returns trigger language plpgsql as $$ begin drop table u; return new; end $$;
create trigger g after insert on t execute function f();
create table u ();
insert into t default values;
create table u ();
