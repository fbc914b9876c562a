-- On a server, this fails.
create table t ();
do $$ begin for i in 1..2 loop execute format('create table %I ()', concat('greenhouse_irrigation_controller_calibration_history_archive_by', i)); end loop; end $$;
