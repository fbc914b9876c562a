-- On a server, this runs.
create table t (a int constraint greenhouse_irrigation_controller_calibration_history_archive_by_a check (true));
alter table t drop constraint greenhouse_irrigation_controller_calibration_history_archive_by;
