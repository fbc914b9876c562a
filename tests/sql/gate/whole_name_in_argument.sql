-- On a server, this runs.
create function add_table(name text) returns void language plpgsql as $$ begin execute 'create table ' || name || ' (a int)'; end $$;
select add_table('greenhouse_irrigation_controller_calibration_history_archive_by_a');
