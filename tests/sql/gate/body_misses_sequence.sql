-- On a server, this fails.
create table greenhouse_irrigation_controller_calibration_history (reading_number serial);
create function f() returns void language plpgsql as $$ begin
    insert into greenhouse_irrigation_controller_calibration_history values (nextval('greenhouse_irrigation_controller_calibration_history_reading_number_seq'));
end $$;
select f();
