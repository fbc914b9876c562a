create table ${stem}_a ();
create table ${stem}_b ();
