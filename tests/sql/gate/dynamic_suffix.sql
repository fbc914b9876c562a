-- On a server, this runs.
create table t ();
do $$ begin execute format('create table %I ()', 'greenhouse_irrigation_controller_calibration_history_archive_by_' || 1); end $$;
