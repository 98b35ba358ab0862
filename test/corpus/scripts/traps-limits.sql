-- limit-offset-once
-- Shards must return limit plus offset rows, and the offset is applied once, after the merge.
SELECT order_id, total FROM orders ORDER BY total DESC NULLS LAST, order_id LIMIT 7 OFFSET 41

-- offset-without-limit
-- An OFFSET with no LIMIT is pushed to every shard and skips too much.
SELECT order_id FROM orders ORDER BY order_id OFFSET 294

-- limit-under-join
-- A subquery LIMIT applied per shard feeds the co-located join too many rows.
SELECT t.order_id, count(l.line_no) AS n FROM (SELECT order_id FROM orders ORDER BY total NULLS LAST, order_id LIMIT 6) t
LEFT JOIN lines l ON l.order_id = t.order_id GROUP BY t.order_id ORDER BY t.order_id

-- limit-offset-over-left-join
-- The offset counts joined rows, so it cannot be pushed to the preserved side of a one-to-many join.
SELECT o.order_id, l.line_no FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id WHERE o.order_id >= 10 ORDER BY o.order_id, l.line_no LIMIT 10 OFFSET 5

-- filter-above-limit
-- An outer filter, here on the shard key, must not be pushed through an inner LIMIT.
SELECT order_id, total FROM (SELECT order_id, total FROM orders ORDER BY total DESC NULLS LAST, order_id LIMIT 12) t WHERE order_id > 150 ORDER BY order_id

-- fetch-with-ties
-- The merge step cuts at the count and loses tied rows that live on other shards.
SELECT order_id, total FROM (SELECT order_id, total FROM orders WHERE total IS NOT NULL ORDER BY total DESC FETCH FIRST 2 ROWS WITH TIES) t ORDER BY order_id

-- nulls-first-topn
-- A pushed TopN bound must keep NULL rows and still go on into the non-NULL values.
SELECT order_id, ordered FROM orders ORDER BY ordered NULLS FIRST, order_id DESC LIMIT 22

-- distinct-on-off-key
-- DISTINCT ON an off-key column needs a second pass after the merge, with NULL as one key.
SELECT DISTINCT ON (customer_id) customer_id, order_id, ordered FROM orders ORDER BY customer_id, ordered DESC NULLS LAST, order_id

-- distinct-on-with-limit
-- A LIMIT pushed below DISTINCT ON is used up by rows that are later discarded.
SELECT DISTINCT ON (product_id) product_id, qty, count(*) AS n FROM lines GROUP BY product_id, qty ORDER BY product_id, count(*) DESC, qty LIMIT 5
