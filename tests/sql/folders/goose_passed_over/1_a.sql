-- +goose Up
create table greenhouse_irrigation_controller_calibration_history_archive_by_a ();
