create table plot (id serial primary key, code text unique, a int, b int, check (a < b));
create index on plot (lower(code), lower(code || 'x')) include (a);
alter table plot rename to old;
create table plot (id serial primary key, old int references old);
create table copy (like old including all);
