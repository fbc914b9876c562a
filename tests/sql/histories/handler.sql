do $$ begin create table a (); create table a (); exception when duplicate_table then create table b (); end $$;
