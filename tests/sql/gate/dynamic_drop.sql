-- On a server, this runs.
create table t ();
do $$ begin execute 'drop table ' || 't'; end $$;
create table t ();
