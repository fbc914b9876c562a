create table t ();
-- This script is in two histories, and what it has is told once.
create table t ();
select unknown();
