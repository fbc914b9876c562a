--liquibase formatted sql
--changeset a:1
create table s1.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
create table s2.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
create table s3.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
create table s4.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
--changeset a:2 labels:test
drop table s1.greenhouse_irrigation_controller_calibration_history_archive_by_a;
--changeset a:3 context:test
drop table s2.greenhouse_irrigation_controller_calibration_history_archive_by_a;
drop table s3.greenhouse_irrigation_controller_calibration_history_archive_by_a;
--changeset a:4 context:test
create table s2.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
create table s3.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
--changeset a:5
--preconditions onFail:MARK_RAN
--precondition-sql-check expectedResult:1 select count(*) from pg_class where relname = 'greenhouse_irrigation_controller_calibration_history_archive_by_a'
drop table s4.greenhouse_irrigation_controller_calibration_history_archive_by_a;
--changeset a:6
-- Only these two may meet a table that is still there.
create table s1.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
create table if not exists s3.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
create table s4.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
