-- On a server, this fails.
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
do $$ begin if exists (select from pg_class where relname = 'x') then drop table greenhouse_irrigation_controller_calibration_history_archive_by_a; end if; end $$;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
