do $$ begin alter table t add constraint greenhouse_irrigation_controller_calibration_history_archive_by_a foreign key (a) references u; exception when duplicate_object then null; end $$;
do $$ begin alter table t add constraint greenhouse_irrigation_controller_calibration_history_archive_by_b foreign key (a) references u; exception when duplicate_object then null; end $$;
