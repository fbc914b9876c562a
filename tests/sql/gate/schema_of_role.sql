-- On a server, this fails.
create schema tester;
create table tester.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
set role tester;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
