-- Makes, fills, reads and drops a temporary table.
\set id random(1,1000)
BEGIN;
CREATE TEMP TABLE scratch(id bigint, product_id bigint, quantity int, status text) ON COMMIT DROP;
INSERT INTO scratch SELECT id, product_id, quantity, status FROM orders WHERE customer_id = :id;
SELECT sum(quantity) FROM scratch;
COMMIT;
