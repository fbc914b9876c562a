create table ${schema}.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
create table if not exists ${schema}.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
