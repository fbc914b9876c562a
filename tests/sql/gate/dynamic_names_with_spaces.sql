-- On a server, this fails.
create table t ();
do $$ begin execute format('create policy %I on t; create policy %I on t', 'a greenhouse_irrigation_controller_calibration_history_archive_by a', 'a greenhouse_irrigation_controller_calibration_history_archive_by b'); end $$;
