-- On a server, this runs.
create function f() returns bool language plpgsql as $$ begin drop table u; return true; end $$;
create table u ();
create table t as select;
delete from t where f();
create table u ();
