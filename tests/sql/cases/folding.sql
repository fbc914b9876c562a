create table Bed ();
create table "Bed" ();
create table bed ();
