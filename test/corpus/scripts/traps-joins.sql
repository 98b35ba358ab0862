-- mirrored-left-join-sharded
-- Every shard emits its own unmatched copy of a preserved mirrored row.
SELECT p.product_id, count(*) AS joined_rows, count(l.order_id) AS matched FROM products p
LEFT JOIN lines l ON l.product_id = p.product_id AND l.qty = 12 GROUP BY p.product_id ORDER BY p.product_id

-- mirrored-right-join-unmatched
-- A mirrored row unmatched on one shard is reported although another shard matches it.
SELECT c.customer_id, c.name FROM orders o RIGHT JOIN customers c ON c.customer_id = o.customer_id WHERE o.order_id IS NULL ORDER BY c.customer_id

-- left-join-preserved-side-condition
-- An ON condition on the preserved side's shard key must not prune or filter that side.
SELECT count(*) AS n, count(l.line_no) AS matched, count(DISTINCT o.order_id) AS kept FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id AND o.order_id = 5

-- left-join-coalesce-filter
-- A filter that accepts NULL cannot be pushed into the nullable side, nor turn the join into an inner one.
SELECT count(*) AS n, count(c.customer_id) AS matched FROM orders o LEFT JOIN customers c ON c.customer_id = o.customer_id WHERE coalesce(c.tier, 3) = 3

-- group-by-nullable-side-key
-- After an outer join the nullable side's shard key is NULL on many shards, so its NULL group must be merged.
SELECT l.order_id, count(*) AS n FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id AND l.qty = 12 WHERE o.order_id <= 60 GROUP BY l.order_id ORDER BY l.order_id

-- outer-join-empty-table
-- Skipping work because one input is empty loses the preserved rows.
SELECT (SELECT count(*) FROM orders o LEFT JOIN nothing n ON true) AS left_rows, (SELECT count(*) FROM nothing n FULL JOIN products p ON p.product_id = n.id) AS full_rows,
       (SELECT count(*) FROM orders CROSS JOIN nothing) AS cross_rows

-- full-join-null-keys
-- NULL keys hash together but must not match, and each side's NULL row survives once.
SELECT a.customer_id AS buyer, b.customer_id AS visitor, a.n AS order_count, b.n AS visit_count
FROM (SELECT customer_id, count(*) AS n FROM orders GROUP BY customer_id) a
FULL JOIN (SELECT customer_id, count(*) AS n FROM visits GROUP BY customer_id) b ON b.customer_id = a.customer_id ORDER BY 1, 2, 3, 4

-- full-join-using-chain
-- The merged USING column is a COALESCE, so the second join is not partitioned by either original key.
SELECT count(*) AS n, count(customer_id) AS keyed, count(DISTINCT customer_id) AS ids, count(order_id) AS with_order
FROM customers FULL JOIN visits USING (customer_id) FULL JOIN orders USING (customer_id)

-- join-three-placements
-- A table joined on two different keys needs moving between the joins; a missed merge part or shard lowers the totals.
SELECT c.tier, p.in_stock, count(*) AS n, sum(l.qty * l.unit_price) AS revenue FROM lines l JOIN orders o ON o.order_id = l.order_id
JOIN customers c ON c.customer_id = o.customer_id JOIN products p ON p.product_id = l.product_id GROUP BY c.tier, p.in_stock ORDER BY c.tier, p.in_stock

-- join-shifted-key
-- Equality between the shard key and an expression over the shard key is not co-location.
SELECT count(*) AS n, sum(b.total - a.total) AS drift FROM orders a JOIN orders b ON b.order_id = a.order_id + 1

-- join-fanout-aggregates
-- Aggregating below a skewed many-to-many join must scale sums and counts by the other side's duplicates.
SELECT o.rush, count(*) AS n, sum(o.total) AS totals, avg(v.seconds) AS mean_seconds, count(DISTINCT o.order_id) AS order_count
FROM orders o JOIN visits v ON v.customer_id = o.customer_id GROUP BY o.rush ORDER BY o.rush

-- join-null-safe
-- Shuffles and runtime filters that discard NULL keys break IS NOT DISTINCT FROM.
SELECT v.customer_id, count(*) AS n FROM visits v JOIN orders o ON o.customer_id IS NOT DISTINCT FROM v.customer_id WHERE o.priority = 2 GROUP BY v.customer_id ORDER BY v.customer_id

-- join-range
-- A non-equi join needs every pair of shards, and unmatched preserved rows appear once.
SELECT p.product_id, count(*) AS n, count(o.order_id) AS near FROM products p LEFT JOIN orders o ON o.total BETWEEN p.price - 3 AND p.price + 3 GROUP BY p.product_id ORDER BY p.product_id

-- join-inequality-both-sharded
-- Comparing two shard keys with < still needs pairs from different shards.
SELECT count(*) AS n FROM orders a JOIN orders b ON a.order_id < b.order_id AND a.total > b.total

-- join-int-bigint
-- Equal INT and BIGINT keys, negative ones too, must hash alike, and narrowing to 32 bits invents matches.
SELECT c.customer_id, count(*) AS n FROM customers c JOIN orders o ON o.customer_id = c.customer_id GROUP BY c.customer_id ORDER BY c.customer_id

-- join-double-signed-zero
-- 0 and -0 are equal doubles with different bits, so a bitwise hash separates them.
SELECT p.product_id, count(*) AS n FROM products p JOIN lines l ON l.discount = p.weight GROUP BY p.product_id ORDER BY p.product_id

-- join-date-timestamp
-- A DATE key equals a midnight TIMESTAMP only after widening, and the raw values hash differently.
SELECT o.ordered, count(*) AS n FROM orders o JOIN visits v ON date_trunc('day', v.seen_at) = o.ordered GROUP BY o.ordered ORDER BY o.ordered

-- join-text-keys
-- Text keys that differ by case or a trailing space must not match, and '' matches while NULL does not.
SELECT c.region, count(*) AS n FROM customers c JOIN customers d ON d.region = c.region GROUP BY c.region ORDER BY c.region

-- prune-or-null-range
-- OR with another column, IS NULL, negation and ranges on a hash key must not prune to the listed values' shards.
SELECT (SELECT count(*) FROM lines WHERE order_id = 5 OR qty = 12) AS either, (SELECT count(*) FROM lines WHERE order_id IN (6, 6, 7, NULL) OR order_id IS NULL) AS listed_or_null,
       (SELECT count(*) FROM lines WHERE NOT (order_id = 5)) AS negated, (SELECT count(*) FROM lines WHERE order_id BETWEEN 20 AND 29) AS ranged
