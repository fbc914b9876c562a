create table p (greenhouse_irrigation_controller_calibration_history_archive_by_a int);
create table c () inherits (p);
alter table p add greenhouse_irrigation_controller_calibration_history_archive_by_b int;
