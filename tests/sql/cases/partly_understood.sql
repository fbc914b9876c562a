create tabel t ();
create table u ();
