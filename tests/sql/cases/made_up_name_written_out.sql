create index on t (a);
create index if not exists t_a_idx on t (a);
