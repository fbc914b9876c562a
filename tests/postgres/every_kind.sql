-- One object of each kind that lives in a database, under names too long for a NAMEDATALEN of 24.
create schema "a ""long"" schema; with odd text";
set search_path = "a ""long"" schema; with odd text";
create type a_rather_long_enum_type_name as enum (E'a label that\'s long,\nwith a \\ too');
create type a_rather_long_composite_type as (a_rather_long_attribute_name int);
create type a_rather_long_range_type_name as range (subtype = int);
create domain a_rather_long_domain_name as int constraint a_rather_long_domain_check check (value > 0);
create function a_rather_long_trigger_function() returns trigger language plpgsql as 'begin return null; end';
create function a_rather_long_function_name(a_rather_long_parameter_name a_rather_long_enum_type_name[], "char", variadic int[])
    returns int language sql as 'select 1';
create procedure a_rather_long_procedure_name() language sql as 'select 1';
create aggregate a_rather_long_aggregate_name(int) (sfunc = int4pl, stype = int);
create operator === (rightarg = int, function = int4um);

create table a_rather_long_table_name_here (
    a_rather_long_column_name serial primary key,
    b int constraint a_rather_long_check_constraint check (b > 0)
) partition by list (a_rather_long_column_name);
create table public.a_rather_long_partition_name partition of a_rather_long_table_name_here default;
create index a_rather_long_index_name_here on a_rather_long_table_name_here (b);
create table plain (a int, b int constraint a_rather_long_foreign_key_name references a_rather_long_table_name_here);
create trigger a_rather_long_trigger_name after insert on plain execute function a_rather_long_trigger_function();
create constraint trigger a_rather_long_constraint_trigger after insert on plain for each row execute function a_rather_long_trigger_function();
create policy a_rather_long_policy_name on plain;
create rule a_rather_long_rule_name_here as on delete to plain do nothing;
create statistics a_rather_long_statistics_name on a, b from plain;
create view a_rather_long_view_name_here as select 1 as a_rather_long_view_column;
create materialized view a_rather_long_materialized_view as select 1 as a_rather_long_view_column;

create collation a_rather_long_collation_name from "C";
create conversion a_rather_long_conversion_name for 'LATIN1' to 'UTF8' from iso8859_1_to_utf8;
create text search configuration a_rather_long_configuration (copy = simple);
create text search dictionary a_rather_long_dictionary_name (template = simple);
create text search template a_rather_long_template_name (lexize = dsimple_lexize);
create text search parser a_rather_long_parser_name
    (start = prsd_start, gettoken = prsd_nexttoken, end = prsd_end, lextypes = prsd_lextype);
create operator class a_rather_long_operator_class for type int using btree as storage int;

create extension tcn schema public;
create access method a_rather_long_access_method type index handler bthandler;
create foreign data wrapper a_rather_long_wrapper_name;
create server a_rather_long_server_name foreign data wrapper a_rather_long_wrapper_name;
create foreign table a_rather_long_foreign_table (a_rather_long_column_name int) server a_rather_long_server_name;
create language a_rather_long_language_name handler plpgsql_call_handler;
create publication a_rather_long_publication_name;
create subscription a_rather_long_subscription connection '' publication p with (connect = false, slot_name = none);
create function on_event() returns event_trigger language plpgsql as 'begin end';
create event trigger a_rather_long_event_trigger on table_rewrite execute function on_event();
create role a_rather_long_role_name_here;
