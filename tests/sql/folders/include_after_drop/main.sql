drop table t;
\ir t.inc
