\echo Use "CREATE EXTENSION pot" to load this file. \quit
create table t ();
