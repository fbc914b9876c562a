-- On a server, this runs.
create table t ();
do $$ begin if to_regclass('t') is not null then return; end if; create table t (); end $$;
