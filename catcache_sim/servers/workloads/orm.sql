-- An ORM's queries, which ask for whole rows.
\set id random(1, 1000)
SELECT "customers".* FROM "customers" WHERE "customers"."id" = :id LIMIT 1;
SELECT o.*, p.*, c.*
FROM orders o JOIN products p ON p.id = o.product_id JOIN customers c ON c.id = o.customer_id
WHERE o.customer_id = :id AND o.status IN ('new', 'paid')
ORDER BY o.created_at DESC LIMIT 20;
