create table t (a int, b int, greenhouse_irrigation_controller_calibration_history_archive_by int);
create index greenhouse_irrigation_controller_calibration_history_archive_by on t (a);
create function greenhouse_irrigation_controller_calibration_history_archive_by() returns int language sql as 'select 1';
create function greenhouse_irrigation_controller_calibration_history_archive_by(int) returns int language sql as 'select 1';
alter table t add column if not exists greenhouse_irrigation_controller_calibration_history_archive_by_a int;
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by_b on t (a);
create or replace function greenhouse_irrigation_controller_calibration_history_archive_by_c() returns int language sql as 'select 2';
do $$ begin if to_regclass('greenhouse_irrigation_controller_calibration_history_archive_by_d') is null then create index greenhouse_irrigation_controller_calibration_history_archive_by_d on t (a); end if; end $$;
do $$ begin alter table t add greenhouse_irrigation_controller_calibration_history_archive_by_e int; exception when duplicate_column then null; end $$;
-- These are new objects.
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by_f on t (b);
create or replace function greenhouse_irrigation_controller_calibration_history_archive_by_g(text) returns int language sql as 'select 2';
alter table t add greenhouse_irrigation_controller_calibration_history_archive_by_h int;
