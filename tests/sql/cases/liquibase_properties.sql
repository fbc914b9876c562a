--liquibase formatted sql
--property name:stem value:short dbms:oracle
--property name:stem value:greenhouse_irrigation_controller_calibration_history_archive_by
--changeset a:1
create table ${schema}.${stem}_a ();
create table ${schema}.${stem}_b ();
