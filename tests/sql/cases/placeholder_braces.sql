create table {{ index .Options "Schema" }}.greenhouse_irrigation_controller_calibration_history_archive_by_a ();
create table if not exists {{ index .Options "Schema" }}.greenhouse_irrigation_controller_calibration_history_archive_by_b ();
