create table s.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
alter database d set search_path = s;
