-- On a server, this runs.
create type e as enum ('a');
with x as (update pg_enum set enumlabel = 'b' where enumlabel = 'a') select;
alter type e add value 'a';
