create type e as enum ();
create table e ();
create table _e ();
