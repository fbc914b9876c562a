-- @DELIMITER $
drop table t $
create table t () $
-- //@UNDO
drop table t;
