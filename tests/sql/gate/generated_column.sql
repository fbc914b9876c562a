-- On a server, this runs.
create table t (a int, b int generated always as (a) stored);
alter table t drop a cascade;
alter table t add b int;
