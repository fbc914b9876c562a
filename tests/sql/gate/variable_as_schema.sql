-- On a server, this fails.
\set s public
create table :s.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
create table :"s".greenhouse_irrigation_controller_calibration_history_archive_by_b ();
