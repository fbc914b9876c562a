begin;
create table a ();
savepoint s;
create table b ();
savepoint s;
create table c ();
rollback to s;
commit;
