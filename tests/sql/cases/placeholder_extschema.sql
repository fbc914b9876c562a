create table @extschema@.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
create table if not exists @extschema@.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
