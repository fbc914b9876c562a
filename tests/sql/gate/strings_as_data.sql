-- On a server, this runs.
create table t (a text);
do $$ begin execute 'create table u' || '()'; insert into t values ('greenhouse_irrigation_controller_calibration_history_archive_by_a'), ('greenhouse_irrigation_controller_calibration_history_archive_by_b'); end $$;
