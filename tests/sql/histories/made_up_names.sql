create table t (id serial primary key, a int unique, b int references t, check (a > b));
