create table t (a int);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by_a on t (a);
create unique index if not exists greenhouse_irrigation_controller_calibration_history_archive_by_b on t (a);
