-- window-off-shard-key
-- Row numbers partitioned by another column restart on each shard unless rows are moved first.
SELECT status, order_id, place FROM (SELECT status, order_id, row_number() OVER (PARTITION BY status ORDER BY total DESC NULLS LAST, order_id) AS place FROM orders) s
WHERE place <= 2 ORDER BY status, place

-- window-global-under-limit
-- A LIMIT pushed below unpartitioned windows shrinks their counts, tiles and look-ahead.
SELECT order_id, count(*) OVER () AS n, ntile(100) OVER (ORDER BY order_id) AS tile, lead(total, 3) OVER (ORDER BY order_id) AS later FROM orders ORDER BY order_id LIMIT 8

-- window-key-filter-outside
-- A shard-key filter outside the window must not prune the shards the window reads.
SELECT order_id, place, previous FROM (SELECT order_id, rank() OVER (ORDER BY total) AS place, lag(order_id) OVER (PARTITION BY customer_id ORDER BY order_id) AS previous FROM orders) s WHERE order_id = 200

-- window-range-peers
-- The default frame includes tied rows from every shard, unlike a ROWS frame.
SELECT DISTINCT seconds, count(*) OVER (ORDER BY seconds) AS so_far, dense_rank() OVER (ORDER BY seconds) AS place,
       count(*) OVER (ORDER BY seconds RANGE BETWEEN 5 PRECEDING AND 5 FOLLOWING) AS nearby FROM visits WHERE seconds <= 60 OR seconds IS NULL ORDER BY seconds

-- window-sliding-average
-- A sliding frame crosses shard borders, and merged partial averages need their weights.
SELECT order_id, mean FROM (SELECT order_id, avg(CAST(total AS DOUBLE PRECISION)) OVER (ORDER BY order_id ROWS BETWEEN 39 PRECEDING AND 2 FOLLOWING) AS mean FROM orders) s
WHERE order_id % 25 = 0 ORDER BY order_id

-- window-over-aggregate
-- The window must read finished groups, not partial ones.
SELECT status, count(*) AS n, sum(count(*)) OVER (ORDER BY status) AS running, rank() OVER (ORDER BY count(*) DESC) AS place FROM orders GROUP BY status ORDER BY status

-- cube-count-distinct
-- Distinct counts in CUBE subtotals cannot be derived from the finer cells.
SELECT priority, rush, grouping(priority, rush) AS rolled, count(DISTINCT customer_id) AS buyers FROM orders GROUP BY CUBE (priority, rush) ORDER BY rolled, priority, rush

-- grouping-sets-with-shard-key
-- The shard key is in only one grouping set, so the others must be merged, and the outer key filter cannot go below them.
SELECT order_id, qty, rolled, n FROM (SELECT order_id, qty, grouping(order_id, qty) AS rolled, count(*) AS n FROM lines GROUP BY GROUPING SETS ((order_id), (qty), ())) s
WHERE order_id IS NULL OR order_id = 5 ORDER BY rolled, order_id, qty

-- rollup-empty-input
-- ROLLUP over no rows gives exactly one grand-total row.
SELECT label, count(*) AS n, sum(amount) AS summed FROM nothing GROUP BY ROLLUP (label) ORDER BY label
