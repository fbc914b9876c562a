-- On a server, this runs.
create schema s;
create extension hstore schema s;
drop schema s cascade;
create extension hstore;
