/*
\ir a.sql
*/
create table t (greenhouse_irrigation_controller_calibration_history_archive_by_a int);
