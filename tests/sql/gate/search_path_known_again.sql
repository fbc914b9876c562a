-- On a server, this runs.
create schema s;
create table s.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
select set_config('search_path', 's' || '', false);
create table t (greenhouse_irrigation_controller_calibration_history_archive_by_a int);
create table s.u (greenhouse_irrigation_controller_calibration_history_archive_by_b int);
set search_path to public;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
