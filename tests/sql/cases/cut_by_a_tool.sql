create table t (a int, b int);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (b);
do $$ begin if to_regclass('greenhouse_irrigation_controller_calibration_history_archive_by') is null then create index greenhouse_irrigation_controller_calibration_history_archive_by on t (a, b); end if; end $$;
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (a) where a > 0;
