-- +goose Up
create table t ();
drop table t;
create table t ();
