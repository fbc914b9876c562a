-- +goose Up
-- +goose StatementBegin
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ()
-- +goose StatementEnd
select 1;
