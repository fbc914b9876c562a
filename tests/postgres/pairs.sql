-- Creates every two kinds of object under names that differ only past the cut, in both orders and
-- in three placings, and records whether the server objects. Everything is rolled back.
create table kinds (kind text, subkind text, has_parent bool, arguments text, statement text, quiet_statement text);
insert into kinds values
    ('schema', '', false, '', 'create schema NAME', 'create schema if not exists NAME'),
    ('table', '', false, '', 'create table SCHEMA.NAME ()', 'create table if not exists SCHEMA.NAME ()'),
    ('table', 'partitioned', false, '', 'create table SCHEMA.NAME (a int) partition by hash (a)',
        'create table if not exists SCHEMA.NAME (a int) partition by hash (a)'),
    ('table', 'foreign', false, '', 'create foreign table SCHEMA.NAME () server nowhere',
        'create foreign table if not exists SCHEMA.NAME () server nowhere'),
    ('view', '', false, '', 'create view SCHEMA.NAME as select', 'create or replace view SCHEMA.NAME as select'),
    ('view', 'materialized', false, '', 'create materialized view SCHEMA.NAME as select',
        'create materialized view if not exists SCHEMA.NAME as select'),
    ('index', '', true, '', 'create index NAME on SCHEMA.PARENT (a)', 'create index if not exists NAME on SCHEMA.PARENT (a)'),
    ('sequence', '', false, '', 'create sequence SCHEMA.NAME', 'create sequence if not exists SCHEMA.NAME'),
    ('column', '', true, '', 'alter table SCHEMA.PARENT add NAME int', 'alter table SCHEMA.PARENT add if not exists NAME int'),
    ('type', 'enum', false, '', 'create type SCHEMA.NAME as enum ()', null),
    ('type', 'composite', false, '', 'create type SCHEMA.NAME as ()', null),
    ('type', 'domain', false, '', 'create domain SCHEMA.NAME as int', null),
    ('function', '', false, 'int', 'create function SCHEMA.NAME(int) returns int language sql as ''select 1''',
        'create or replace function SCHEMA.NAME(int) returns int language sql as ''select 1'''),
    ('function', '', false, 'text', 'create function SCHEMA.NAME(text) returns int language sql as ''select 1''',
        'create or replace function SCHEMA.NAME(text) returns int language sql as ''select 1'''),
    ('constraint', 'unique', true, '', 'alter table SCHEMA.PARENT add constraint NAME unique (b)', null),
    ('constraint', 'exclusion', true, '', 'alter table SCHEMA.PARENT add constraint NAME exclude (b with =)', null),
    ('constraint', 'foreign_key', true, '', 'alter table SCHEMA.PARENT add constraint NAME foreign key (b) references one.t', null),
    ('constraint', 'check', true, '', 'alter table SCHEMA.PARENT add constraint NAME check (a > 0)', null),
    ('constraint', 'trigger', true, '', 'create constraint trigger NAME after update on SCHEMA.PARENT for each row execute function noop()', null),
    ('trigger', '', true, '', 'create trigger NAME after update on SCHEMA.PARENT execute function noop()',
        'create or replace trigger NAME after update on SCHEMA.PARENT execute function noop()'),
    ('role', '', false, '', 'create role NAME', null),
    ('function', 'procedure', false, 'int', 'create procedure SCHEMA.NAME(int) language sql as ''select 1''',
        'create or replace procedure SCHEMA.NAME(int) language sql as ''select 1'''),
    ('function', 'aggregate', false, 'int', 'create aggregate SCHEMA.NAME(int) (sfunc = int4pl, stype = int)',
        'create or replace aggregate SCHEMA.NAME(int) (sfunc = int4pl, stype = int)'),
    ('policy', '', true, '', 'create policy NAME on SCHEMA.PARENT', null),
    ('rule', '', true, '', 'create rule NAME as on delete to SCHEMA.PARENT do nothing',
        'create or replace rule NAME as on delete to SCHEMA.PARENT do nothing'),
    ('statistics', '', false, '', 'create statistics SCHEMA.NAME on a, b from one.t',
        'create statistics if not exists SCHEMA.NAME on a, b from one.t'),
    ('collation', '', false, '', 'create collation SCHEMA.NAME from "C"', 'create collation if not exists SCHEMA.NAME from "C"'),
    ('conversion', '', false, '', 'create conversion SCHEMA.NAME for ''LATIN1'' to ''UTF8'' from iso8859_1_to_utf8', null),
    ('text_search_configuration', '', false, '', 'create text search configuration SCHEMA.NAME (copy = simple)', null),
    ('text_search_dictionary', '', false, '', 'create text search dictionary SCHEMA.NAME (template = simple)', null),
    ('text_search_template', '', false, '', 'create text search template SCHEMA.NAME (lexize = dsimple_lexize)', null),
    ('text_search_parser', '', false, '', 'create text search parser SCHEMA.NAME
        (start = prsd_start, gettoken = prsd_nexttoken, end = prsd_end, lextypes = prsd_lextype)', null),
    ('operator_family', '', true, '', 'create operator family SCHEMA.NAME using PARENT', null),
    ('operator_class', '', true, '', 'create operator class SCHEMA.NAME for type int using PARENT family one.family as storage int', null),
    ('publication', '', false, '', 'create publication NAME', null),
    ('subscription', '', false, '', 'create subscription NAME connection '''' publication p with (connect = false, slot_name = none)', null),
    ('event_trigger', '', false, '', 'create event trigger NAME on table_rewrite execute function on_event()', null),
    ('access_method', '', false, '', 'create access method NAME type index handler bthandler', null),
    ('foreign_data_wrapper', '', false, '', 'create foreign data wrapper NAME', null),
    ('foreign_server', '', false, '', 'create server NAME foreign data wrapper nothing',
        'create server if not exists NAME foreign data wrapper nothing'),
    ('language', '', false, '', 'create language NAME handler plpgsql_call_handler',
        'create or replace language NAME handler plpgsql_call_handler');

create access method t type index handler bthandler;
create access method u type index handler bthandler;
create function on_event() returns event_trigger language plpgsql as 'begin end';

create foreign data wrapper nothing;
create server nowhere foreign data wrapper nothing;
create function noop() returns trigger language plpgsql as 'begin return null; end';
create schema one create table t (a int primary key, b int) create table u (a int, b int);
create schema two create table t (a int, b int);
create operator family one.family using t;
create operator family one.family using u;

create function both_work(first text, second text) returns bool language plpgsql as $$
begin
    execute first;
    execute second;
    raise sqlstate 'ZZ000';
exception
    when sqlstate 'ZZ000' then return true;
    when duplicate_table or duplicate_object or duplicate_column or duplicate_function or duplicate_schema
        or unique_violation or wrong_object_type or syntax_error then return false;
end $$;

create function filled(statement text, schema text, parent text, name text) returns text language sql
as $$ select replace(replace(replace(statement, 'SCHEMA', schema), 'PARENT', parent), 'NAME', name) $$;

create table objects as
select pair, side, k.*, place.schema, place.parent, rpad('p' || pair || '_', 62, 'x') || 'ж' || side as name
from (select row_number() over () as pair, x as first, y as second, placement
      from kinds x, kinds y, unnest(array['together', 'tables apart', 'schemas apart']) placement
      where x.ctid <= y.ctid) pairs,
     generate_series(1, 2) side,
     lateral (select (case side when 1 then first else second end).*) k,
     lateral (select case when side = 2 and placement = 'schemas apart' then 'two' else 'one' end as schema,
                     case when side = 2 and placement = 'tables apart' then 'u' else 't' end as parent) place;

create table verdicts as
select x.pair,
       bool_or(not works) as collides, bool_or(not works and quietly) as silent, bool_or(not works and x.side = 1) as second_fails
from objects x join objects y on y.pair = x.pair and y.side <> x.side,
     lateral (select filled(x.statement, x.schema, x.parent, x.name) as first) f,
     lateral (select both_work(first, filled(y.statement, y.schema, y.parent, y.name)) as works,
                     both_work(first, filled(coalesce(y.quiet_statement, y.statement), y.schema, y.parent, y.name)) as quietly) tried
group by x.pair;
