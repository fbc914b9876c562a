-- On a server, this fails.
create table public.greenhouse_irrigation_controller_calibration_history_archive_by ();
alter table greenhouse_irrigation_controller_calibration_history_archive_by_day add b int;
create table greenhouse_irrigation_controller_calibration_history_archive_by_week ();
