create function f() returns void language plpgsql as 'begin create table t (); end';
select f();
select now();
