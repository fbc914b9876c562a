create table t ();
select audit.enable(1);
select other.enable(1);
select audit.enable(1);
select other.enable(1);
select audit.enable(1);
select other.enable(1);
