CREATE TABLE t (a nvarchar(20));
