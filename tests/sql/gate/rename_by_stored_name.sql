-- On a server, this runs.
create table t (a int);
create index greenhouse_irrigation_controller_calibration_history_archive_by_a on t (a);
alter index greenhouse_irrigation_controller_calibration_history_archive_by rename to i;
create index greenhouse_irrigation_controller_calibration_history_archive_by_b on t (a);
