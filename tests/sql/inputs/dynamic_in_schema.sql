create schema s;
create table s.t ();
do $$ begin execute 'create table s.greenhouse_irrigation_controller_calibration_history_archive_by_a ()' || ''; execute 'create table s.greenhouse_irrigation_controller_calibration_history_archive_by_b ()' || ''; end $$;
