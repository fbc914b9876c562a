create function a.f() returns int language sql as 'select 1';
create function b.f() returns int language sql as 'select 1';
drop function if exists c.f, f;
create function a.f() returns int language sql as 'select 1';
create function b.f() returns int language sql as 'select 1';
