-- migrate:up
drop table t;
