create table :name ();
create tabel t ();
\i other.sql
insert into t valeus (:x);
