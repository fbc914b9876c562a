create table "__EFMigrationsHistory" ("MigrationId" text);
insert into "__EFMigrationsHistory" values ('1');
do $$ begin if not exists (select 1 from "__EFMigrationsHistory" where "MigrationId" = '2') then create table sure (); end if; end $$;
copy "__EFMigrationsHistory" from stdin;
3
\.
do $$ begin if not exists (select 1 from "__EFMigrationsHistory" where "MigrationId" = '3') then create table unsure (); end if; end $$;
