-- On a server, this fails.
\set a greenhouse_irrigation_controller_calibration_history_archive_by_a
\set b greenhouse_irrigation_controller_calibration_history_archive_by_b
create table :a ();
create table :b ();
