-- On a server, this fails.
create table greenhouse_irrigation_controller_calibration_history (reading_number int unique);
create function f() returns void language plpgsql as $$ begin
    insert into greenhouse_irrigation_controller_calibration_history values (1) on conflict on constraint greenhouse_irrigation_controller_calibration_history_reading_number_key do nothing;
end $$;
select f();
