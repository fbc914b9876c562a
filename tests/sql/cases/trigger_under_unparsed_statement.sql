-- The grammar cannot read the EXPLAIN, whose INSERT fires the trigger that frees the name.
create table log (a int);
create function drop_t() returns trigger language plpgsql as $$begin drop table t; return null; end$$;
create trigger dropper after insert on log execute function drop_t();
create table t (a int);
explain analyze insert into log select 1 where 1 is of a later grammar;
create table t (a int);
