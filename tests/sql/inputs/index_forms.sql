create table if not exists t (a int, b bigint, s varchar(9), j jsonb, f numeric);
create or replace function twice(int) returns int immutable language sql as 'select 2 * $1';
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_10 on t (a) where s = 'x';
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_11 on t (lower(s) desc nulls first);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_12 on t (a) where s in ('x', 'y') and a not in (1, 2);
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_13 on t (a) where s like 'x%' and b != -1 and f > 1.5;
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_14 on t (((j ->> 'k')::int), twice(a));
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_15 on t (a int4_ops, s collate "C") where t.f > 5000000000;
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_16 on t ((case when a > 0 then s end), coalesce(b, 0)) where s is not null;
