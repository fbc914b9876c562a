-- On a server, this runs.
create table t (application_name text);
insert into t values ('greenhouse_irrigation_controller_calibration_history_archive_by_a'), ('greenhouse_irrigation_controller_calibration_history_archive_by_b');
update t set application_name = 'greenhouse_irrigation_controller_calibration_history_archive_by_c';
