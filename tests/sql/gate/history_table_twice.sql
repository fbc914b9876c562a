-- On a server, this fails.
create table "__EFMigrationsHistory" ("MigrationId" text);
do $$ begin if not exists (select from "__EFMigrationsHistory" where "MigrationId" = '1') then create table t (); end if; end $$;
do $$ begin if not exists (select from "__EFMigrationsHistory" where "MigrationId" = '2') then create table t (); end if; end $$;
