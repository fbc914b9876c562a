-- migrate:up
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
alter table greenhouse_irrigation_controller_calibration_history_archive_by_a rename to a
-- migrate:down
create table undone ();
