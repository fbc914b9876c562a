do $$ begin execute format('create table greenhouse_irrigation_controller_calibration_history_archive_by_a (%I int)', 'a'); end $$;
create table t ();
