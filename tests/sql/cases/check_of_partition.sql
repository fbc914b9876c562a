create table p (a int) partition by list (a);
create table c partition of p default;
alter table p add constraint greenhouse_irrigation_controller_calibration_history_archive_by_a check (a > 0);
alter table c add constraint greenhouse_irrigation_controller_calibration_history_archive_by_b check (a < 9);
