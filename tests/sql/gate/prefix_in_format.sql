-- On a server, this fails.
create function f(i int) returns void language plpgsql as $$ begin execute format('create table greenhouse_irrigation_controller_calibration_history_archive_by%s ()', i); end $$;
select f(1), f(2);
