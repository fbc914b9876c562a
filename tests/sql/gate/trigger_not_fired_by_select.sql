-- On a server, this fails.
create table t ();
create function f() returns trigger language plpgsql as $$ begin drop table u; return new; end $$;
create trigger g after insert or truncate on t execute function f();
create table u ();
select now() from t;
create table u ();
