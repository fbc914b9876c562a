create table t (number int, go int, nvarchar text);
