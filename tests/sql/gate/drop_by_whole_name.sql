-- On a server, this runs.
create table t (a int);
create index greenhouse_irrigation_controller_calibration_history_archive_by on t (a);
drop index if exists greenhouse_irrigation_controller_calibration_history_archive_byte;
create index greenhouse_irrigation_controller_calibration_history_archive_byte on t (a);
