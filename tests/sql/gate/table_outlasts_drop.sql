-- On a server, this fails.
create table t (greenhouse_irrigation_controller_calibration_history_archive_by_a int);
do $$ begin if current_database() = 'test' then drop table t; end if; end $$;
create table if not exists t ();
alter table t add greenhouse_irrigation_controller_calibration_history_archive_by_b int;
