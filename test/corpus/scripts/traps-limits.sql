-- limit-offset-once
-- Shards must return limit plus offset rows, and the offset is applied once, after the merge.
SELECT order_id, total FROM orders ORDER BY total DESC NULLS LAST, order_id LIMIT 7 OFFSET 41
----
order_id:bigint | total:numeric
1 | 684.43
285 | 683.91
127 | 681.19
209 | 680.86
198 | 679.33
279 | 677.00
73 | 675.49

-- offset-without-limit
-- An OFFSET with no LIMIT is pushed to every shard and skips too much.
SELECT order_id FROM orders ORDER BY order_id OFFSET 294
----
order_id:bigint
295
296
297
298
5000000001
9007199254740993

-- limit-under-join
-- A subquery LIMIT applied per shard feeds the co-located join too many rows.
SELECT t.order_id, count(l.line_no) AS n FROM (SELECT order_id FROM orders ORDER BY total NULLS LAST, order_id LIMIT 6) t
LEFT JOIN lines l ON l.order_id = t.order_id GROUP BY t.order_id ORDER BY t.order_id
----
order_id:bigint | n:bigint
22 | 3
27 | 3
102 | 0
158 | 1
294 | 3
295 | 1

-- limit-offset-over-left-join
-- The offset counts joined rows, so it cannot be pushed to the preserved side of a one-to-many join.
SELECT o.order_id, l.line_no FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id WHERE o.order_id >= 10 ORDER BY o.order_id, l.line_no LIMIT 10 OFFSET 5
----
order_id:bigint | line_no:integer
11 | 3
11 | 4
11 | 5
11 | 6
11 | 7
12 | 1
12 | 2
12 | 3
13 | NULL
14 | 1

-- filter-above-limit
-- An outer filter, here on the shard key, must not be pushed through an inner LIMIT.
SELECT order_id, total FROM (SELECT order_id, total FROM orders ORDER BY total DESC NULLS LAST, order_id LIMIT 12) t WHERE order_id > 150 ORDER BY order_id
----
order_id:bigint | total:numeric
173 | 999.00
234 | 999.00
239 | 898.75
287 | 870.42

-- fetch-with-ties
-- The merge step cuts at the count and loses tied rows that live on other shards.
SELECT order_id, total FROM (SELECT order_id, total FROM orders WHERE total IS NOT NULL ORDER BY total DESC FETCH FIRST 2 ROWS WITH TIES) t ORDER BY order_id
----
order_id:bigint | total:numeric
41 | 999.00
112 | 999.00
173 | 999.00
234 | 999.00

-- nulls-first-topn
-- A pushed TopN bound must keep NULL rows and still go on into the non-NULL values.
SELECT order_id, ordered FROM orders ORDER BY ordered NULLS FIRST, order_id DESC LIMIT 22
----
order_id:bigint | ordered:date
9007199254740993 | NULL
296 | NULL
283 | NULL
272 | NULL
249 | NULL
234 | NULL
229 | NULL
228 | NULL
227 | NULL
188 | NULL
185 | NULL
154 | NULL
72 | NULL
53 | NULL
31 | NULL
39 | 2023-11-02
125 | 2023-11-05
179 | 2023-11-07
106 | 2023-11-07
8 | 2023-11-07
84 | 2023-11-08
91 | 2023-11-11

-- distinct-on-off-key
-- DISTINCT ON an off-key column needs a second pass after the merge, with NULL as one key.
SELECT DISTINCT ON (customer_id) customer_id, order_id, ordered FROM orders ORDER BY customer_id, ordered DESC NULLS LAST, order_id
----
customer_id:bigint | order_id:bigint | ordered:date
-7 | 219 | 2025-01-09
0 | 7 | 2024-06-27
1 | 201 | 2025-01-07
2 | 122 | 2025-01-09
3 | 156 | 2025-01-11
4 | 14 | 2024-07-23
5 | 189 | 2024-12-16
6 | 42 | 2024-11-14
7 | 208 | 2024-11-13
8 | 45 | 2024-09-24
9 | 140 | 2024-10-15
10 | 66 | 2024-11-11
11 | 198 | 2024-12-21
12 | 254 | 2024-08-13
13 | 18 | 2024-12-03
14 | 25 | 2024-11-05
15 | 23 | 2024-07-24
16 | 54 | 2024-07-08
17 | 4 | 2024-12-23
18 | 99 | 2024-11-22
19 | 41 | 2024-09-05
20 | 13 | 2024-11-30
21 | 240 | 2024-06-27
22 | 149 | 2024-05-16
23 | 226 | 2024-12-04
24 | 221 | 2024-12-14
25 | 59 | 2024-08-31
26 | 288 | 2024-06-12
27 | 146 | 2024-06-10
28 | 245 | 2024-04-16
777 | 74 | 2024-10-29
778 | 75 | 2024-10-16
2147483647 | 61 | 2024-08-25
4294967297 | 278 | 2024-12-05
4294967326 | 29 | 2024-07-29
NULL | 130 | 2025-01-11

-- distinct-on-with-limit
-- A LIMIT pushed below DISTINCT ON is used up by rows that are later discarded.
SELECT DISTINCT ON (product_id) product_id, qty, count(*) AS n FROM lines GROUP BY product_id, qty ORDER BY product_id, count(*) DESC, qty LIMIT 5
----
product_id:integer | qty:integer | n:bigint
1 | 1 | 66
2 | 1 | 8
3 | 1 | 6
4 | 1 | 6
5 | 1 | 8
