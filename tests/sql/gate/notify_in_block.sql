-- On a server, this fails.
do $$ begin perform pg_notify('greenhouse_irrigation_controller_calibration_history_archive_by_a', ''); end $$;
