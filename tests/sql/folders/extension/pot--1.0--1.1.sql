\echo Use "CREATE EXTENSION pot" to load this file. \quit
drop table greenhouse_irrigation_controller_calibration_history_archive_by_a;
