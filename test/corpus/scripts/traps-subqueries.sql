-- semi-join-mirrored-outer
-- A mirrored row with matches on several shards is returned once per shard.
SELECT p.product_id FROM products p WHERE EXISTS (SELECT 1 FROM lines l WHERE l.product_id = p.product_id AND l.qty >= 7) ORDER BY p.product_id

-- semi-join-keeps-duplicates
-- Rewriting IN as a join plus DISTINCT removes the outer table's own duplicate rows.
SELECT page, count(*) AS n FROM visits WHERE customer_id IN (SELECT customer_id FROM orders WHERE rush) GROUP BY page ORDER BY page

-- anti-join-residual
-- The inequality belongs inside the anti join, and the rival rows live on other shards.
SELECT o.customer_id, count(*) AS unbeaten FROM orders o WHERE NOT EXISTS (SELECT 1 FROM orders b WHERE b.customer_id = o.customer_id AND b.total > o.total)
GROUP BY o.customer_id ORDER BY o.customer_id

-- not-in-null-inside
-- Expect no rows: one NULL on any shard of the subquery must silence every shard.
SELECT customer_id FROM customers WHERE customer_id NOT IN (SELECT customer_id FROM visits) ORDER BY customer_id

-- not-in-null-outside
-- A NULL outer key passes NOT IN only if the whole subquery is empty, not just its local shard.
SELECT (SELECT count(*) FROM visits WHERE customer_id NOT IN (SELECT id FROM nothing)) AS against_empty,
       (SELECT count(*) FROM visits WHERE customer_id NOT IN (SELECT customer_id FROM customers WHERE customer_id = 2)) AS against_one

-- not-in-two-columns
-- A partly NULL row still compares as unequal when its other column differs, so hashing both columns misses cases.
SELECT count(*) AS n FROM lines WHERE (product_id, qty) NOT IN (SELECT product_id, qty FROM lines WHERE order_id BETWEEN 30 AND 45)

-- in-as-three-valued-column
-- IN used as a value must keep true, false and NULL apart across shards.
SELECT customer_id IN (SELECT customer_id FROM visits) AS with_nulls, customer_id IN (SELECT customer_id FROM visits WHERE customer_id IS NOT NULL) AS without_nulls, count(*) AS n
FROM orders GROUP BY 1, 2 ORDER BY 1, 2

-- all-any-subquery
-- Rewriting ALL or ANY as max or min is wrong for empty sets and sets that hold NULL.
SELECT (SELECT count(*) FROM orders WHERE total > ALL (SELECT amount FROM nothing)) AS all_empty, (SELECT count(*) FROM orders WHERE total > ALL (SELECT price FROM products)) AS all_with_null,
       (SELECT count(*) FROM orders WHERE total < ANY (SELECT price FROM products)) AS any_with_null

-- count-bug-select-list
-- Decorrelation yields NULL for outer rows without matches where count must be 0 and expressions over it must still be computed.
SELECT c.customer_id, (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id) AS n,
       (SELECT coalesce(max(v.seconds), -1) + count(*) FROM visits v WHERE v.customer_id = c.customer_id) AS mixed FROM customers c ORDER BY c.customer_id

-- count-bug-where
-- Turning the subquery into an inner join drops exactly the rows whose count is 0.
SELECT o.order_id FROM orders o WHERE (SELECT count(*) FROM lines l WHERE l.order_id = o.order_id) = 0 ORDER BY o.order_id

-- count-bug-having
-- The usual repair, COALESCE to 0, is wrong when HAVING or GROUP BY removes the subquery's row.
SELECT c.customer_id, (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id HAVING count(*) < 5) AS few,
       (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id GROUP BY o.customer_id) AS grouped FROM customers c ORDER BY c.customer_id

-- scalar-subquery-one-row
-- A scalar subquery with one row in the cluster is NULL on other shards, and one over a mirrored table is not several rows.
SELECT count(*) AS n, (SELECT id FROM nothing) AS absent FROM orders
WHERE total < (SELECT total FROM orders WHERE status = 'lost') AND total > (SELECT price FROM products WHERE product_id = 3)

-- lateral-top-per-row
-- The LATERAL LIMIT is per outer row across all shards, and outer rows without matches stay.
SELECT c.customer_id, t.order_id, t.total FROM customers c
LEFT JOIN LATERAL (SELECT order_id, total FROM orders o WHERE o.customer_id = c.customer_id ORDER BY total DESC NULLS LAST, order_id LIMIT 2) t ON true
WHERE c.tier >= 2 ORDER BY c.customer_id, t.order_id

-- lateral-aggregate-duplicates
-- A LATERAL aggregate gives one row per outer row, including duplicate, NULL-keyed and unmatched ones.
SELECT s.n, count(*) AS visit_count FROM visits v CROSS JOIN LATERAL (SELECT count(*) AS n FROM orders o WHERE o.customer_id = v.customer_id AND o.ordered < v.seen_at) s GROUP BY s.n ORDER BY s.n
