create index greenhouse_irrigation_controller_calibra on t (c);
create index greenhouse_irrigation_controller_calibration_history_archive_by_a on t (a);
drop index greenhouse_irrigation_controller_calibration_history_archive_by_a;
create index greenhouse_irrigation_controller_calibration_history_archive_by_b on t (b);
create index greenhouse_irrigation_controller_calibrat on t (d);
