create table t ();
do $$ begin for i in 1..2 loop
    execute 'create table greenhouse_irrigation_controller_'
        || 'calibration_history_archive_by_a' || i || ' ()';
    execute concat('create table xgreenhouse_irrigation_controller_', 'calibration_history_archive_by', i, ' ()');
    execute format('create table %s (%s int)', 'ygreenhouse_irrigation_controller_', 'calibration_history_archive_by' || i);
end loop; end $$;
