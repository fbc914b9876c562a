-- On a server, this runs.
create table t ();
create function f() returns trigger language plpgsql as $$ begin drop table u; return new; end $$;
create trigger g after insert or truncate on t execute function f();
prepare p as insert into t default values;
create table u ();
execute p;
create table u ();
