-- On a server, this runs.
drop table if exists greenhouse_irrigation_controller_calibration_history_archive_by_a;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
