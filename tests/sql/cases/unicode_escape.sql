create table "é" ();
create table u&"!00e9" uescape '!' ();
