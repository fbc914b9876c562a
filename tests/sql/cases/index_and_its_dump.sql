create table t (a int, s varchar(9));
create index greenhouse_irrigation_controller_calibration_history_archive_by on public.t using btree (lower((s)::text)) where ((s)::text = any ((array['x'::character varying, 'y'::character varying])::text[]));
create index if not exists greenhouse_irrigation_controller_calibration_history_archive_by on t (lower(s)) where s in ('x', 'y');
