create table s1.greenhouse_irrigation_controller_calibration_history_archive_by_new ();
create table s2.greenhouse_irrigation_controller_calibration_history_archive_by_new ();
-- The precondition asked about this name, so it is free.
create table s3.greenhouse_irrigation_controller_calibration_history_archive_by_new ();
