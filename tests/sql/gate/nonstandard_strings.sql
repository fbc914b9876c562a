-- On a server, this fails.
set standard_conforming_strings = off;
create table t ();
select 'a\'b';
create table t ();
select '\'';
