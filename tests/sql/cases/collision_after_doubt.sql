create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
do $$ begin execute 'drop table ' || current_user; end $$;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
