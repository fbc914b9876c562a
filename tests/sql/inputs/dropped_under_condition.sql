create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
do $$ begin if current_database() = 'test' then drop table greenhouse_irrigation_controller_calibration_history_archive_by_a; end if; end $$;
create table if not exists greenhouse_irrigation_controller_calibration_history_archive_by_b ();
