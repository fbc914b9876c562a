create table t (xmin int);
create schema pg_x;
create type e as enum ('greenhouse_irrigation_controller_calibration_history_archive_byx');
create view v as select 1 xmin;
