create table t (a int, b text);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a, b);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a asc nulls last, b text_ops);
-- Each of these is another index.
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a, b desc);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a nulls first, b);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a, b collate "C");
