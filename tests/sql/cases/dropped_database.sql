create database d;
\c d
create table t ();
\c postgres
drop database d;
create database d;
\c d
create table t ();
