create table greenhouse_irrigation_controller_calibration_history_archiv_a (id int primary key);
create index if not exists greenhouse_irrigation_controller_calibration_history_archi_pkey on u (id);
