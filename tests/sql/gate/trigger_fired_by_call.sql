-- On a server, this runs.
create table t ();
create function f() returns trigger language plpgsql as $$ begin drop table u; return new; end $$;
create trigger g after insert or truncate on t execute function f();
create function h() returns void language sql as $$ insert into t default values $$;
create table u ();
select h();
create table u ();
