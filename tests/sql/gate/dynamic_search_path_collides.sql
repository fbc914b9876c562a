-- On a server, this fails.
create schema s;
create table s.t (greenhouse_irrigation_controller_calibration_history_archive_by_a int);
do $$ begin execute 'set search_path to ' || 's'; end $$;
alter table t add greenhouse_irrigation_controller_calibration_history_archive_by_b int;
