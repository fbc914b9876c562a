-- !Ups
do $$ begin create table t ();; end;; $$;
