-- Tables of 3 to 27 columns, with a sequence, a foreign key and two indexes each.
create table t0 (id int primary key);
select format('create table t%s (id serial primary key, owner int not null references t0, %s); create index on t%1$s (owner, c1)',
              n, (select string_agg('c' || c || ' text', ', ') from generate_series(1, 1 + n % 25) c))
from generate_series(1, 300) n \gexec
