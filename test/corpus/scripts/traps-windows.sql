-- window-off-shard-key
-- Row numbers partitioned by another column restart on each shard unless rows are moved first.
SELECT status, order_id, place FROM (SELECT status, order_id, row_number() OVER (PARTITION BY status ORDER BY total DESC NULLS LAST, order_id) AS place FROM orders) s
WHERE place <= 2 ORDER BY status, place
----
status:varchar | order_id:bigint | place:bigint
"" | 287 | 1
"" | 204 | 2
Open | 112 | 1
Open | 234 | 2
done | 239 | 1
done | 147 | 2
held | 173 | 1
held | 60 | 2
lost | 17 | 1
open | 41 | 1
open | 15 | 2
"open " | 110 | 1
"open " | 19 | 2
NULL | 48 | 1
NULL | 29 | 2

-- window-global-under-limit
-- A LIMIT pushed below unpartitioned windows shrinks their counts, tiles and look-ahead.
SELECT order_id, count(*) OVER () AS n, ntile(100) OVER (ORDER BY order_id) AS tile, lead(total, 3) OVER (ORDER BY order_id) AS later FROM orders ORDER BY order_id LIMIT 8
----
order_id:bigint | n:bigint | tile:integer | later:numeric
1 | 300 | 1 | 250.00
2 | 300 | 1 | 385.41
3 | 300 | 1 | NULL
4 | 300 | 2 | 350.54
5 | 300 | 2 | NULL
6 | 300 | 2 | 347.10
7 | 300 | 3 | 10.00
8 | 300 | 3 | 250.00

-- window-key-filter-outside
-- A shard-key filter outside the window must not prune the shards the window reads.
SELECT order_id, place, previous FROM (SELECT order_id, rank() OVER (ORDER BY total) AS place, lag(order_id) OVER (PARTITION BY customer_id ORDER BY order_id) AS previous FROM orders) s WHERE order_id = 200
----
order_id:bigint | place:bigint | previous:bigint
200 | 110 | 159

-- window-range-peers
-- The default frame includes tied rows from every shard, unlike a ROWS frame.
SELECT DISTINCT seconds, count(*) OVER (ORDER BY seconds) AS so_far, dense_rank() OVER (ORDER BY seconds) AS place,
       count(*) OVER (ORDER BY seconds RANGE BETWEEN 5 PRECEDING AND 5 FOLLOWING) AS nearby FROM visits WHERE seconds <= 60 OR seconds IS NULL ORDER BY seconds
----
seconds:integer | so_far:bigint | place:bigint | nearby:bigint
0 | 26 | 1 | 69
5 | 69 | 2 | 98
10 | 98 | 3 | 72
23 | 99 | 4 | 2
24 | 100 | 5 | 2
30 | 130 | 6 | 30
39 | 131 | 7 | 3
41 | 133 | 8 | 3
60 | 160 | 9 | 27
NULL | 182 | 10 | 22

-- window-sliding-average
-- A sliding frame crosses shard borders, and merged partial averages need their weights.
SELECT order_id, mean FROM (SELECT order_id, avg(CAST(total AS DOUBLE PRECISION)) OVER (ORDER BY order_id ROWS BETWEEN 39 PRECEDING AND 2 FOLLOWING) AS mean FROM orders) s
WHERE order_id % 25 = 0 ORDER BY order_id
----
order_id:bigint | mean:double
25 | 334.0144
50 | 404.7426190476191
75 | 394.449756097561
100 | 331.3157142857143
125 | 325.86
150 | 300.8666666666666
175 | 319.0055
200 | 325.61324324324323
225 | 300.54641025641024
250 | 336.8615
275 | 281.2214634146342

-- window-over-aggregate
-- The window must read finished groups, not partial ones.
SELECT status, count(*) AS n, sum(count(*)) OVER (ORDER BY status) AS running, rank() OVER (ORDER BY count(*) DESC) AS place FROM orders GROUP BY status ORDER BY status
----
status:varchar | n:bigint | running:numeric | place:bigint
"" | 9 | 9 | 7
Open | 18 | 27 | 5
done | 141 | 168 | 1
held | 28 | 196 | 3
lost | 1 | 197 | 8
open | 63 | 260 | 2
"open " | 15 | 275 | 6
NULL | 25 | 300 | 4

-- cube-count-distinct
-- Distinct counts in CUBE subtotals cannot be derived from the finer cells.
SELECT priority, rush, grouping(priority, rush) AS rolled, count(DISTINCT customer_id) AS buyers FROM orders GROUP BY CUBE (priority, rush) ORDER BY rolled, priority, rush
----
priority:integer | rush:boolean | rolled:integer | buyers:bigint
1 | f | 0 | 22
1 | t | 0 | 18
1 | NULL | 0 | 8
2 | f | 0 | 12
2 | t | 0 | 6
2 | NULL | 0 | 6
3 | f | 0 | 11
3 | t | 0 | 6
3 | NULL | 0 | 4
4 | f | 0 | 14
4 | t | 0 | 5
4 | NULL | 0 | 6
5 | f | 0 | 12
5 | t | 0 | 2
5 | NULL | 0 | 3
NULL | f | 0 | 10
NULL | t | 0 | 7
NULL | NULL | 0 | 6
1 | NULL | 1 | 30
2 | NULL | 1 | 17
3 | NULL | 1 | 17
4 | NULL | 1 | 17
5 | NULL | 1 | 13
NULL | NULL | 1 | 17
NULL | f | 2 | 31
NULL | t | 2 | 28
NULL | NULL | 2 | 19
NULL | NULL | 3 | 35

-- grouping-sets-with-shard-key
-- The shard key is in only one grouping set, so the others must be merged, and the outer key filter cannot go below them.
SELECT order_id, qty, rolled, n FROM (SELECT order_id, qty, grouping(order_id, qty) AS rolled, count(*) AS n FROM lines GROUP BY GROUPING SETS ((order_id), (qty), ())) s
WHERE order_id IS NULL OR order_id = 5 ORDER BY rolled, order_id, qty
----
order_id:bigint | qty:integer | rolled:integer | n:bigint
5 | NULL | 1 | 73
NULL | NULL | 1 | 8
NULL | -7 | 2 | 57
NULL | -3 | 2 | 55
NULL | -1 | 2 | 51
NULL | 0 | 2 | 69
NULL | 1 | 2 | 204
NULL | 2 | 2 | 110
NULL | 3 | 2 | 48
NULL | 4 | 2 | 74
NULL | 5 | 2 | 67
NULL | 7 | 2 | 67
NULL | 12 | 2 | 69
NULL | NULL | 2 | 29
NULL | NULL | 3 | 900

-- rollup-empty-input
-- ROLLUP over no rows gives exactly one grand-total row.
SELECT label, count(*) AS n, sum(amount) AS summed FROM nothing GROUP BY ROLLUP (label) ORDER BY label
----
label:varchar | n:bigint | summed:numeric
NULL | 0 | NULL
