-- On a server, this runs.
create table greenhouse_irrigation_controller_calibration_history_archive_by_a (a int);
do $$ declare i int := 1; begin execute 'alter table greenhouse_irrigation_controller_calibration_history_archive_by_a' || ' add b int default ' || i; end $$;
do $$ declare clause text := ' add c int'; begin execute 'alter table greenhouse_irrigation_controller_calibration_history_archive_by_a' || clause; end $$;
