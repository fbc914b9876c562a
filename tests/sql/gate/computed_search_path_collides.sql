-- On a server, this fails.
create schema s;
create table s.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
select set_config('search_path', 's,' || current_setting('search_path'), false);
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
