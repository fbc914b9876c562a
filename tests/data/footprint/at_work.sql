-- A schema with what databases at work have: statistics, dropped columns, defaults, checks, foreign
-- keys, triggers, policies, rules, indexes of several kinds, materialized views and partitions.
create type state as enum ('new', 'open', 'closed');
create table owners (id int primary key, name text not null);
insert into owners select n, 'owner ' || n from generate_series(0, 9) n;
create function touch() returns trigger language plpgsql as 'begin new.changed := now(); return new; end';

select format($$
    create table tickets_%1$s (id serial primary key, owner int references owners, gone_1 text, gone_2 int,
        state state not null default 'new', title varchar(80) check (title <> ''), tags text[], gone_3 date,
        body jsonb default '{}', place point, changed timestamptz default now(), gone_4 text, gone_5 text);
    alter table tickets_%1$s drop gone_1, drop gone_2, drop gone_3, drop gone_4, drop gone_5;
    insert into tickets_%1$s (owner, title, tags) select n %% 10, md5(n::text), array['tag ' || n %% 13]
        from generate_series(1, %1$s * 3) n;
    create index on tickets_%1$s (lower(title), owner) where state <> 'closed';
    create index on tickets_%1$s using gin (tags);
    create index on tickets_%1$s using gist (place);
    create trigger touch before update on tickets_%1$s for each row when (old.title is distinct from new.title)
        execute function touch();
    alter table tickets_%1$s enable row level security;
    create policy own on tickets_%1$s using (owner in (select id from owners where name = current_user));
    create rule keep as on delete to tickets_%1$s do instead update tickets_%1$s set state = 'closed' where id = old.id;
    create materialized view summary_%1$s as
        select o.name, t.state, count(*), max(t.changed) from tickets_%1$s t join owners o on o.id = t.owner group by 1, 2;
    create view open_%1$s as select id, title from tickets_%1$s where state = 'open'
    $$, n)
from generate_series(1, 80) n \gexec

create table events (day date not null, ticket int, note text) partition by range (day);
create index on events using brin (day);
select format('create table events_%s partition of events for values from (%L) to (%L)', n, date '2030-01-01' + n, date '2030-01-02' + n)
from generate_series(1, 100) n \gexec
analyze;
