-- On a server, this fails.
create table t ();
do $$ declare start text := 'greenhouse_irrigation_controller_calibration_history_archive_by_'; begin for i in 1..2 loop execute 'create table ' || start || i || ' ()'; end loop; end $$;
