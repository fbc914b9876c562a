create schema s create table p (greenhouse_irrigation_controller_calibration_history_archive_by_a int);
create table c (greenhouse_irrigation_controller_calibration_history_archive_by_b int) inherits (s.p);
