-- On a server, this fails.
create schema s;
\set target s
set search_path to :target;
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
drop table if exists s.greenhouse_irrigation_controller_calibration_history_archive_by_b;
select from greenhouse_irrigation_controller_calibration_history_archive_by_a;
