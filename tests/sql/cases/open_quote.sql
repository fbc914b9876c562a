create table t ();
select 'a;
