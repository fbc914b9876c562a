-- On a server, this runs.
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
do $$ begin if to_regclass('greenhouse_irrigation_controller_calibration_history_archive_by_a') is not null then drop table greenhouse_irrigation_controller_calibration_history_archive_by_a; end if; end $$;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
