-- On a server, this runs.
create type e as enum ('a');
update pg_enum set enumlabel = 'b' where enumlabel = 'a';
alter type e add value 'a';
