create rule greenhouse_irrigation_controller_calibration_history_archive_by_a as on insert to t do nothing;
create or replace rule greenhouse_irrigation_controller_calibration_history_archive_by_b as on update to t do nothing;
