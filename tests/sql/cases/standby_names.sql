alter system set synchronous_standby_names = 'any 1 (a, greenhouse_irrigation_controller_calibration_history_archive_by_b)';
