-- On a server, this runs.
create table t (greenhouse_irrigation_controller_calibration_history_archive_by_a int);
create table u (greenhouse_irrigation_controller_calibration_history_archive_by_b int);
create function f() returns int language sql as 'select greenhouse_irrigation_controller_calibration_history_archive_by_a from t';
