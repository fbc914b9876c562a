-- On a server, this fails.
select pg_notify('greenhouse_irrigation_controller_calibration_history_archive_by_a', '');
