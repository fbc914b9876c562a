-- On a server, this fails.
select 1 window greenhouse_irrigation_controller_calibration_history_archive_by_a as (), greenhouse_irrigation_controller_calibration_history_archive_by_b as ();
