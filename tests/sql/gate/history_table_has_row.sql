-- On a server, this fails.
create table "__EFMigrationsHistory" ("MigrationId" text);
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
insert into "__EFMigrationsHistory" values ('2');
do $$ begin if not exists (select from "__EFMigrationsHistory" where "MigrationId" = '2') then drop table greenhouse_irrigation_controller_calibration_history_archive_by_a; end if; end $$;
create table greenhouse_irrigation_controller_calibration_history_archive_by_b ();
