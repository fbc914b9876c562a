CREATE TABLE t (a nvarchar(20));
CREATE TABLE u (a datetime2);
