begin;
create table a ();
create table a ();
commit;
create table b ();
