-- On a server, this fails.
create procedure add_parts(start text) language plpgsql as $$ begin for i in 1..2 loop execute format('create table %I ()', start || i); end loop; end $$;
create procedure set_up(start text) language plpgsql as $$ begin call add_parts(start); end $$;
call set_up('greenhouse_irrigation_controller_calibration_history_archive_by_');
