-- The condition is not on the key, so all 200 partitions are planned and read.
\set k random(0,1999)
SELECT count(*) FROM events WHERE a = :k;
