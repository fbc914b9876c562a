-- On a server, this runs.
set application_name = 'greenhouse_irrigation_controller_calibration_history_archive_by_a';
