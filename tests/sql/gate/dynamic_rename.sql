-- On a server, this runs.
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
do $$ begin execute format('alter table %I rename to %I', 'greenhouse_irrigation_controller_calibration_history_archive_by', 't'); end $$;
