create schema s;
\ir t.inc
set search_path = s;
\ir t.inc
create table s.t ();
