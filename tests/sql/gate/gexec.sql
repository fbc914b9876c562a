-- On a server, this fails.
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
select 'create table greenhouse_irrigation_controller_calibration_history_archive_by_b ()' \gexec
