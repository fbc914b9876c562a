-- +goose Up
create table t ();
