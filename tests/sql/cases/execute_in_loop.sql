do $$ declare i int; begin for i in 1..3 loop
execute format('create table p_%s ()', i); end loop; end $$;
