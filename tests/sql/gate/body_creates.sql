-- On a server, this fails.
create function f() returns void language plpgsql as $$ begin create table greenhouse_irrigation_controller_calibration_history_archive_by_a (); create table greenhouse_irrigation_controller_calibration_history_archive_by_b (); end $$;
select f();
