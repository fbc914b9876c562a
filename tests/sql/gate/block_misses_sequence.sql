-- On a server, this fails.
create table greenhouse_irrigation_controller_calibration_history (reading_number serial);
do $$ declare n int; begin n := nextval('greenhouse_irrigation_controller_calibration_history_reading_number_seq'); end $$;
