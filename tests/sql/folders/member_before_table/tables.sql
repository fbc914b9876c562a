create table t (constraint greenhouse_irrigation_controller_calibration_history_archive_by_a check (true));
