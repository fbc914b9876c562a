create table t ()
/
select 4
/ 2
/
