create table t (a serial);
create view greenhouse_irrigation_controller_calibration_history_archive_by_a as select a from t;
drop table t cascade;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
