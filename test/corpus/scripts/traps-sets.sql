-- union-mixed-types
-- UNION must deduplicate across shards and across INT and BIGINT, leaving a single NULL.
SELECT customer_id FROM orders UNION SELECT customer_id FROM visits UNION SELECT 1 ORDER BY customer_id
----
customer_id:bigint
-7
0
1
2
3
4
5
6
7
8
9
10
11
12
13
14
15
16
17
18
19
20
21
22
23
24
25
26
27
28
29
30
31
555
777
778
2147483647
4294967297
4294967326
NULL

-- union-swapped-key-position
-- Both branches contain the shard key but in different positions, so equal rows sit on different shards.
SELECT count(*) AS n FROM (SELECT order_id AS a, line_no AS b FROM lines UNION SELECT line_no, order_id FROM lines) u
----
n:bigint
1768

-- union-over-outer-join
-- The padded NULL from an outer join appears on many shards although both branches output a shard key.
SELECT count(*) AS n, count(order_id) AS keyed FROM (SELECT l.order_id FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id UNION SELECT order_id FROM orders) u
----
n:bigint | keyed:bigint
301 | 300

-- intersect-with-nulls
-- INTERSECT treats NULLs as equal, unlike the join it is often rewritten to.
SELECT product_id FROM products INTERSECT SELECT product_id FROM lines WHERE qty >= 7 ORDER BY product_id
----
product_id:integer
1
2
3
4
5
6
7
8
9
10
11
12
13
14
15
16
17
18
19
20
21
NULL

-- intersect-all-counts
-- INTERSECT ALL keeps the smaller global count, not the sum of per-shard minimums.
SELECT tier, count(*) AS n FROM (SELECT tier FROM customers INTERSECT ALL SELECT priority FROM orders WHERE rush) s GROUP BY tier ORDER BY tier
----
tier:integer | n:bigint
1 | 18
2 | 9
3 | 6
NULL | 7

-- except-mirrored-left
-- A mirrored left input minus each shard separately keeps values that another shard removes.
SELECT product_id FROM products EXCEPT SELECT product_id FROM lines WHERE qty >= 7 EXCEPT SELECT 23 ORDER BY product_id
----
product_id:integer
22
24

-- cte-twice-different-filters
-- A filter from one use of a shared CTE is pushed into it and starves the other use.
WITH spend AS (SELECT customer_id, sum(total) AS spent FROM orders GROUP BY customer_id)
SELECT a.customer_id, count(b.customer_id) AS bigger FROM spend a LEFT JOIN spend b ON b.spent > a.spent AND b.customer_id >= 10 WHERE a.customer_id < 10 GROUP BY a.customer_id ORDER BY a.customer_id
----
customer_id:bigint | bigger:bigint
-7 | 18
0 | 11
1 | 0
2 | 0
3 | 21
4 | 15
5 | 1
6 | 2
7 | 1
8 | 9
9 | 17

-- cte-twice-with-limit
-- A CTE with a LIMIT, inlined into each shard, gives each use different rows.
WITH best AS (SELECT order_id, total FROM orders WHERE total < 999 ORDER BY total DESC, order_id LIMIT 5)
SELECT order_id, total - (SELECT min(total) FROM best) AS above_fifth FROM best ORDER BY order_id
----
order_id:bigint | above_fifth:numeric
42 | 3.21
77 | 16.90
94 | 0.00
147 | 14.50
239 | 20.93

-- recursive-tree
-- Each step of the recursion must cross shards, and the anchor must run once.
WITH RECURSIVE tree AS (SELECT customer_id, 0 AS hops FROM customers WHERE customer_id = 1
  UNION ALL SELECT c.customer_id, t.hops + 1 FROM tree t JOIN customers c ON c.referrer_id = t.customer_id)
SELECT t.hops, count(DISTINCT t.customer_id) AS members, count(o.order_id) AS order_count FROM tree t LEFT JOIN orders o ON o.customer_id = t.customer_id GROUP BY t.hops ORDER BY t.hops
----
hops:integer | members:bigint | order_count:bigint
0 | 1 | 95
1 | 2 | 33
2 | 4 | 28
3 | 8 | 50
4 | 12 | 61

-- values-left-join
-- A preserved VALUES list behaves like a mirrored table, so its unmatched rows repeat per shard.
SELECT w.id, w.tag, o.total FROM (VALUES (4, 'a'), (4, 'b'), (150, 'c'), (-1, 'd'), (NULL, 'e')) w(id, tag) LEFT JOIN orders o ON o.order_id = w.id ORDER BY w.tag
----
id:integer | tag:text | total:numeric
4 | a | 250.00
4 | b | 250.00
150 | c | 300.90
-1 | d | NULL
NULL | e | NULL

-- series-gap-fill
-- A preserved generate_series is evaluated on every shard and multiplies the empty buckets.
SELECT g.n AS day_no, count(*) AS joined_rows, count(o.order_id) AS placed FROM generate_series(0, 20) g(n)
LEFT JOIN orders o ON o.ordered = DATE '2024-02-20' + g.n GROUP BY g.n ORDER BY g.n
----
day_no:integer | joined_rows:bigint | placed:bigint
0 | 1 | 0
1 | 1 | 1
2 | 1 | 0
3 | 1 | 0
4 | 1 | 1
5 | 1 | 1
6 | 1 | 1
7 | 1 | 1
8 | 1 | 0
9 | 2 | 2
10 | 1 | 0
11 | 1 | 1
12 | 2 | 2
13 | 1 | 0
14 | 1 | 0
15 | 1 | 1
16 | 1 | 1
17 | 1 | 0
18 | 3 | 3
19 | 1 | 0
20 | 1 | 1

-- series-per-row
-- A series that depends on a column expands each row, and gives no row for NULL, zero or negative bounds.
SELECT g.n AS piece, count(*) AS n FROM lines l CROSS JOIN LATERAL generate_series(1, l.qty) g(n) GROUP BY g.n ORDER BY g.n
----
piece:integer | n:bigint
1 | 639
2 | 435
3 | 325
4 | 277
5 | 203
6 | 136
7 | 136
8 | 69
9 | 69
10 | 69
11 | 69
12 | 69
