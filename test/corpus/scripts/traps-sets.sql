-- union-mixed-types
-- UNION must deduplicate across shards and across INT and BIGINT, leaving a single NULL.
SELECT customer_id FROM orders UNION SELECT customer_id FROM visits UNION SELECT 1 ORDER BY customer_id

-- union-swapped-key-position
-- Both branches contain the shard key but in different positions, so equal rows sit on different shards.
SELECT count(*) AS n FROM (SELECT order_id AS a, line_no AS b FROM lines UNION SELECT line_no, order_id FROM lines) u

-- union-over-outer-join
-- The padded NULL from an outer join appears on many shards although both branches output a shard key.
SELECT count(*) AS n, count(order_id) AS keyed FROM (SELECT l.order_id FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id UNION SELECT order_id FROM orders) u

-- intersect-with-nulls
-- INTERSECT treats NULLs as equal, unlike the join it is often rewritten to.
SELECT product_id FROM products INTERSECT SELECT product_id FROM lines WHERE qty >= 7 ORDER BY product_id

-- intersect-all-counts
-- INTERSECT ALL keeps the smaller global count, not the sum of per-shard minimums.
SELECT tier, count(*) AS n FROM (SELECT tier FROM customers INTERSECT ALL SELECT priority FROM orders WHERE rush) s GROUP BY tier ORDER BY tier

-- except-mirrored-left
-- A mirrored left input minus each shard separately keeps values that another shard removes.
SELECT product_id FROM products EXCEPT SELECT product_id FROM lines WHERE qty >= 7 EXCEPT SELECT 23 ORDER BY product_id

-- cte-twice-different-filters
-- A filter from one use of a shared CTE is pushed into it and starves the other use.
WITH spend AS (SELECT customer_id, sum(total) AS spent FROM orders GROUP BY customer_id)
SELECT a.customer_id, count(b.customer_id) AS bigger FROM spend a LEFT JOIN spend b ON b.spent > a.spent AND b.customer_id >= 10 WHERE a.customer_id < 10 GROUP BY a.customer_id ORDER BY a.customer_id

-- cte-twice-with-limit
-- A CTE with a LIMIT, inlined into each shard, gives each use different rows.
WITH best AS (SELECT order_id, total FROM orders WHERE total < 999 ORDER BY total DESC, order_id LIMIT 5)
SELECT order_id, total - (SELECT min(total) FROM best) AS above_fifth FROM best ORDER BY order_id

-- recursive-tree
-- Each step of the recursion must cross shards, and the anchor must run once.
WITH RECURSIVE tree AS (SELECT customer_id, 0 AS hops FROM customers WHERE customer_id = 1
  UNION ALL SELECT c.customer_id, t.hops + 1 FROM tree t JOIN customers c ON c.referrer_id = t.customer_id)
SELECT t.hops, count(DISTINCT t.customer_id) AS members, count(o.order_id) AS order_count FROM tree t LEFT JOIN orders o ON o.customer_id = t.customer_id GROUP BY t.hops ORDER BY t.hops

-- values-left-join
-- A preserved VALUES list behaves like a mirrored table, so its unmatched rows repeat per shard.
SELECT w.id, w.tag, o.total FROM (VALUES (4, 'a'), (4, 'b'), (150, 'c'), (-1, 'd'), (NULL, 'e')) w(id, tag) LEFT JOIN orders o ON o.order_id = w.id ORDER BY w.tag

-- series-gap-fill
-- A preserved generate_series is evaluated on every shard and multiplies the empty buckets.
SELECT g.n AS day_no, count(*) AS joined_rows, count(o.order_id) AS placed FROM generate_series(0, 20) g(n)
LEFT JOIN orders o ON o.ordered = DATE '2024-02-20' + g.n GROUP BY g.n ORDER BY g.n

-- series-per-row
-- A series that depends on a column expands each row, and gives no row for NULL, zero or negative bounds.
SELECT g.n AS piece, count(*) AS n FROM lines l CROSS JOIN LATERAL generate_series(1, l.qty) g(n) GROUP BY g.n ORDER BY g.n
