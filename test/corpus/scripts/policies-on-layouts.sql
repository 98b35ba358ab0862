-- The shared tables themselves get policies and column grants here, whatever their kind, until the ROLLBACK.
BEGIN
----
done BEGIN

CREATE ROLE pl_clerk
----
done CREATE

ALTER TABLE orders ENABLE ROW LEVEL SECURITY
----
done ALTER

ALTER TABLE customers ENABLE ROW LEVEL SECURITY
----
done ALTER

ALTER TABLE lines ENABLE ROW LEVEL SECURITY
----
done ALTER

CREATE POLICY northern ON customers USING (region ~ '^north' OR tier = 2)
----
done CREATE

CREATE POLICY of_customers ON orders USING (customer_id IN (SELECT customer_id FROM customers))
----
done CREATE

CREATE POLICY urgent ON orders AS RESTRICTIVE TO pl_clerk USING (priority > 1)
----
done CREATE

GRANT SELECT ON customers, lines TO pl_clerk
----
done GRANT

GRANT SELECT (order_id, customer_id, priority, status) ON orders TO pl_clerk
----
done GRANT

GRANT SELECT (product_id, category) ON products TO pl_clerk
----
done GRANT

SELECT relname::text, relrowsecurity FROM pg_class WHERE oid IN ('orders'::regclass, 'products'::regclass) ORDER BY 1
----
relname:text | relrowsecurity:boolean
orders | t
products | f

SET ROLE pl_clerk
----
done SET

SELECT count(*), min(order_id), max(order_id), row_security_active('orders') FROM orders
----
count:bigint | min:bigint | max:bigint | row_security_active:boolean
34 | 7 | 288 | t

-- A table with no policy shows nothing.
SELECT count(*) FROM lines
----
count:bigint
0

-- Hidden rows would fail this test.
SELECT status, count(*) FROM orders WHERE 10 / (priority - 1) > 2 GROUP BY status
---- unordered
status:varchar | count:bigint
"" | 1
"open " | 1
NULL | 4
Open | 1
done | 12
held | 4
open | 9

SELECT c.region, count(o.order_id) FROM customers c LEFT JOIN orders o USING (customer_id) GROUP BY c.region
---- unordered
region:varchar | count:bigint
"" | 4
"north " | 3
NULL | 2
north | 20
south | 5
west | 0

SELECT order_id, priority FROM orders WHERE order_id > 20 ORDER BY order_id LIMIT 4
----
order_id:bigint | priority:integer
23 | 2
27 | 2
31 | 4
41 | 3

SELECT count(*) FROM products p WHERE NOT EXISTS (SELECT FROM orders WHERE order_id = p.product_id)
----
count:bigint
19

SAVEPOINT allowed
----
done SAVEPOINT

SELECT count(*) FROM orders WHERE total > 0
----
error 42501

ROLLBACK TO allowed
----
done ROLLBACK

SELECT max(price) FROM products
----
error 42501

ROLLBACK TO allowed
----
done ROLLBACK

SELECT count(p) FROM products p
----
error 42501

ROLLBACK
----
done ROLLBACK

SELECT count(*) FROM orders
----
count:bigint
300
