create schema s; set search_path = s;
\ir 'the parts/a.sql'
create table s.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
