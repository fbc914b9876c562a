\restrict abc
create table greenhouse_irrigation_controller_calibration_history_archive_by_a (a text); /* ; /* ; */ */
copy greenhouse_irrigation_controller_calibration_history_archive_by_a from stdin;
create table greenhouse_irrigation_controller_calibration_history_archive_by_c ();
'
\.
create table greenhouse_irrigation_controller_calibration_history_archive_by_b (a text default E'\';')
