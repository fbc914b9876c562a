\echo Use "CREATE EXTENSION pot" to load this file. \quit
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
