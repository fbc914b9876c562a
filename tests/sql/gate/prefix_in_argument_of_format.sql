-- On a server, this fails.
create table greenhouse_irrigation_controller_calibration_history_archive_by ();
create function add_part(parent text, i int) returns void language plpgsql as $$ begin execute format('create table %s_%s ()', parent, i); end $$;
create table log (done text);
insert into log values (add_part('public.greenhouse_irrigation_controller_calibration_history_archive_by', 1));
