-- A join's computed comparison sees only the pairs whose keys match.
SELECT count(*) FROM lines l JOIN (SELECT DISTINCT qty, 5 AS most FROM lines WHERE qty + 0 > 0) q ON q.qty = l.qty AND 12 / l.qty < q.most
----
count:bigint
325

-- An aggregate's argument sees only the rows that the join keeps.
SELECT q.qty, sum(12 / l.qty) FROM lines l JOIN (SELECT DISTINCT qty FROM lines WHERE qty + 0 > 0) q ON q.qty = l.qty GROUP BY 1 ORDER BY 1
----
qty:integer | sum:bigint
1 | 2448
2 | 660
3 | 192
4 | 222
5 | 134
7 | 67
12 | 69

-- A correlated aggregate sees only the rows of some outer row.
SELECT tier, (SELECT sum(12 / qty) FROM lines WHERE qty = c.tier) FROM customers c WHERE tier > 0 ORDER BY customer_id
----
tier:integer | sum:bigint
2 | 660
2 | 660
1 | 2448
1 | 2448
1 | 2448
3 | 192
1 | 2448
2 | 660
3 | 192
1 | 2448
1 | 2448
1 | 2448
1 | 2448
1 | 2448
1 | 2448
1 | 2448
1 | 2448
2 | 660
2 | 660
3 | 192
3 | 192
1 | 2448
2 | 660
1 | 2448
1 | 2448
2 | 660
3 | 192
1 | 2448
1 | 2448
2 | 660
1 | 2448
2 | 660
3 | 192

-- So does a test within it.
SELECT tier, (SELECT count(*) FROM lines WHERE qty = c.tier AND 12 / qty > 4) FROM customers c WHERE tier > 0 ORDER BY customer_id
----
tier:integer | count:bigint
2 | 110
2 | 110
1 | 204
1 | 204
1 | 204
3 | 0
1 | 204
2 | 110
3 | 0
1 | 204
1 | 204
1 | 204
1 | 204
1 | 204
1 | 204
1 | 204
1 | 204
2 | 110
2 | 110
3 | 0
3 | 0
1 | 204
2 | 110
1 | 204
1 | 204
2 | 110
3 | 0
1 | 204
1 | 204
2 | 110
1 | 204
2 | 110
3 | 0

-- A subquery is not run for the rows that a CASE keeps from it.
SELECT sum(CASE WHEN qty = 0 THEN -1 ELSE (SELECT count(*) FROM products WHERE product_id = 12 / l.qty) END) FROM lines l
----
sum:numeric
570

-- Nor for those that COALESCE does.
SELECT sum(coalesce(nullif(qty = 0, false)::int, (SELECT max(product_id / l.qty) FROM products))) FROM lines l
----
sum:bigint
7669

-- A scalar subquery has too many rows only for a key that is asked for.
SELECT c.customer_id, (SELECT order_id FROM orders o WHERE o.customer_id = c.customer_id) FROM customers c WHERE (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id) < 2 ORDER BY 1
----
customer_id:integer | order_id:bigint
28 | 245
29 | NULL
30 | NULL
31 | NULL
32 | NULL
33 | NULL
34 | NULL
35 | NULL
36 | NULL
NULL | NULL

-- What is computed above a limit sees only the rows within it.
SELECT 12 / qty FROM (SELECT qty FROM lines WHERE qty IS NOT NULL ORDER BY qty DESC LIMIT 3) t
----
?column?:integer
1
1
1

-- A subquery two levels down reads the outermost query.
SELECT customer_id FROM customers c WHERE EXISTS (SELECT FROM orders o WHERE o.customer_id = c.customer_id AND NOT EXISTS (SELECT FROM lines l WHERE l.order_id = o.order_id AND l.qty > c.tier)) ORDER BY 1
----
customer_id:integer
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
24
25
26
27
2147483647

-- The padded side of a join within a subquery reads the outer query.
SELECT customer_id, (SELECT count(l.qty) || '/' || count(*) FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id AND l.qty = c.tier WHERE o.customer_id = c.customer_id) FROM customers c ORDER BY 1
----
customer_id:integer | ?column?:text
-7 | 1/3
0 | 0/3
1 | 0/95
2 | 0/30
3 | 0/3
4 | 2/5
5 | 11/13
6 | 2/7
7 | 2/7
8 | 2/5
9 | 0/6
10 | 1/7
11 | 0/13
12 | 1/2
13 | 2/5
14 | 11/12
15 | 0/4
16 | 2/4
17 | 2/5
18 | 2/7
19 | 2/4
20 | 2/4
21 | 1/7
22 | 0/5
23 | 0/3
24 | 0/5
25 | 5/10
26 | 3/7
27 | 1/2
28 | 1/1
29 | 0/0
30 | 0/0
31 | 0/0
32 | 0/0
33 | 0/0
34 | 0/0
35 | 0/0
36 | 0/0
2147483647 | 0/2
NULL | 0/0

-- The members of a union are correlated in different ways.
SELECT customer_id, (SELECT sum(n) FROM (SELECT priority AS n FROM orders WHERE customer_id = c.customer_id UNION ALL SELECT seconds FROM visits WHERE seconds < c.tier UNION ALL SELECT 100) u) FROM customers c ORDER BY 1
----
customer_id:integer | sum:bigint
-7 | 108
0 | 109
1 | 320
2 | 167
3 | 107
4 | 105
5 | 116
6 | 120
7 | 105
8 | 106
9 | 113
10 | 118
11 | 128
12 | 104
13 | 106
14 | 121
15 | 108
16 | 107
17 | 107
18 | 114
19 | 104
20 | 107
21 | 113
22 | 106
23 | 102
24 | 110
25 | 125
26 | 113
27 | 109
28 | 102
29 | 100
30 | 100
31 | 100
32 | 100
33 | 100
34 | 100
35 | 100
36 | 100
2147483647 | 103
NULL | 100

-- Two tables of a subquery meet only through the outer query.
SELECT customer_id, (SELECT count(*) FROM orders o, visits v WHERE o.customer_id = c.customer_id AND v.customer_id = c.customer_id) FROM customers c ORDER BY 1
----
customer_id:integer | count:bigint
-7 | 9
0 | 36
1 | 3895
2 | 180
3 | 3
4 | 20
5 | 117
6 | 42
7 | 56
8 | 20
9 | 6
10 | 21
11 | 52
12 | 4
13 | 15
14 | 80
15 | 8
16 | 20
17 | 10
18 | 7
19 | 21
20 | 8
21 | 0
22 | 0
23 | 0
24 | 0
25 | 0
26 | 0
27 | 0
28 | 0
29 | 0
30 | 0
31 | 0
32 | 0
33 | 0
34 | 0
35 | 0
36 | 0
2147483647 | 0
NULL | 0

-- A lateral constant is NULL where nothing matches.
SELECT c.customer_id, t.found FROM customers c LEFT JOIN LATERAL (SELECT 1 AS found FROM orders WHERE customer_id = c.customer_id ORDER BY order_id OFFSET 6 LIMIT 1) t ON true ORDER BY 1
----
customer_id:integer | found:integer
-7 | NULL
0 | NULL
1 | 1
2 | 1
3 | NULL
4 | NULL
5 | 1
6 | 1
7 | 1
8 | NULL
9 | NULL
10 | 1
11 | 1
12 | NULL
13 | NULL
14 | 1
15 | NULL
16 | NULL
17 | NULL
18 | 1
19 | NULL
20 | NULL
21 | 1
22 | NULL
23 | NULL
24 | NULL
25 | 1
26 | NULL
27 | NULL
28 | NULL
29 | NULL
30 | NULL
31 | NULL
32 | NULL
33 | NULL
34 | NULL
35 | NULL
36 | NULL
2147483647 | NULL
NULL | NULL

-- Several DISTINCT arguments, with filters, a group among them, and plain aggregates beside.
SELECT qty, count(DISTINCT product_id), count(DISTINCT product_id) FILTER (WHERE line_no = 1), sum(DISTINCT line_no), count(DISTINCT qty), count(DISTINCT order_id), count(*), stddev(unit_price) FROM lines GROUP BY qty ORDER BY qty
----
qty:integer | count:bigint | count:bigint | sum:bigint | count:bigint | count:bigint | count:bigint | stddev:numeric
-7 | 19 | 12 | 224 | 1 | 49 | 57 | 61.4822803540390491
-3 | 21 | 10 | 296 | 1 | 42 | 55 | 26.8603427875868082
-1 | 18 | 14 | 105 | 1 | 45 | 51 | 47.0271286747102507
0 | 21 | 13 | 88 | 1 | 62 | 69 | 50.7563538819022511
1 | 22 | 19 | 622 | 1 | 142 | 204 | 47.2367882039326760
2 | 22 | 12 | 290 | 1 | 86 | 110 | 55.7045585685674182
3 | 21 | 7 | 167 | 1 | 43 | 48 | 56.3150429680621024
4 | 20 | 8 | 345 | 1 | 59 | 74 | 50.4460365246495621
5 | 21 | 11 | 47 | 1 | 60 | 67 | 43.5726512995232053
7 | 21 | 8 | 345 | 1 | 51 | 67 | 42.3127849706345121
12 | 22 | 7 | 368 | 1 | 57 | 69 | 45.4549744341572496
NULL | 14 | 9 | 73 | 0 | 28 | 29 | 55.0328055253837572

-- The same with no group, and an argument that its filter guards.
SELECT count(DISTINCT product_id), count(DISTINCT 12 / qty) FILTER (WHERE qty <> 0), count(DISTINCT order_id), count(*), avg(qty) FROM lines
----
count:bigint | count:bigint | count:bigint | count:bigint | avg:numeric
22 | 9 | 262 | 900 | 2.1595866819747417

-- And over no rows.
SELECT count(DISTINCT id), count(DISTINCT label), sum(DISTINCT amount), count(*) FROM nothing
----
count:bigint | count:bigint | sum:numeric | count:bigint
0 | 0 | NULL | 0

-- Partial aggregates below a join that repeats them.
SELECT c.tier, count(*), sum(l.unit_price), var_samp(l.discount), min(l.units), count(DISTINCT l.line_no) FROM lines l JOIN customers c ON c.tier = l.qty GROUP BY ROLLUP (c.tier) ORDER BY 1
----
tier:integer | count:bigint | sum:numeric | var_samp:double | min:integer | count:bigint
1 | 3672 | 125559.90 | 0.026237354770795217 | 1 | 22
2 | 990 | 36174.24 | 0.026461419943300903 | 0 | 17
3 | 288 | 11621.70 | 0.026414559125085446 | 0 | 11
NULL | 4950 | 173355.84 | 0.026287277753128644 | 0 | 35

-- And below the padded side of a join.
SELECT c.region, count(o.total), sum(o.total), avg(o.priority) FROM customers c LEFT JOIN orders o ON o.priority = c.tier + 3 GROUP BY 1 ORDER BY 1
----
region:varchar | count:bigint | sum:numeric | avg:numeric
"" | 71 | 22812.69 | 4.4266666666666667
North | 84 | 27436.34 | 4.0000000000000000
east | 126 | 41154.51 | 4.0000000000000000
north | 226 | 73061.72 | 4.2711864406779661
"north " | 71 | 22812.69 | 4.4266666666666667
south | 213 | 68438.07 | 4.4266666666666667
süd | 42 | 13718.17 | 4.0000000000000000
west | 29 | 9094.52 | 5.0000000000000000
NULL | 155 | 50249.03 | 4.1987577639751553

-- Ranks with ties, of which only the first are wanted.
SELECT qty, r, d, count(*) FROM (SELECT qty, rank() OVER w AS r, dense_rank() OVER w AS d FROM lines WINDOW w AS (PARTITION BY qty ORDER BY line_no DESC)) t WHERE d = 2 GROUP BY 1, 2, 3 ORDER BY 1
----
qty:integer | r:bigint | d:bigint | count:bigint
-7 | 2 | 2 | 1
-3 | 2 | 2 | 1
-1 | 2 | 2 | 1
0 | 2 | 2 | 1
1 | 2 | 2 | 1
2 | 2 | 2 | 1
3 | 2 | 2 | 1
4 | 2 | 2 | 1
5 | 2 | 2 | 1
7 | 2 | 2 | 1
12 | 2 | 2 | 1
NULL | 2 | 2 | 1

-- Every node sees the same rows of a limit with no order.
SELECT count(DISTINCT p.product_id) FROM lines CROSS JOIN (SELECT product_id FROM products LIMIT 3) p
----
count:bigint
3

-- And the same random value.
SELECT count(DISTINCT p.r), count(DISTINCT (SELECT random())) FROM lines CROSS JOIN (SELECT random() AS r FROM products WHERE product_id = 1) p
----
count:bigint | count:bigint
1 | 1

-- And both readers of a CTE do.
WITH drawn AS (SELECT order_id, random() AS r FROM orders) SELECT count(*) FROM drawn a JOIN drawn b USING (order_id, r)
----
count:bigint
300

-- An order holds through a filter, a subquery and a limit above it.
SELECT order_id, (SELECT count(*) FROM lines l WHERE l.order_id = t.order_id) FROM (SELECT order_id, rush FROM orders ORDER BY total DESC, order_id LIMIT 40) t WHERE rush LIMIT 5
----
order_id:bigint | count:bigint
118 | 3
124 | 0
161 | 4
232 | 2
234 | 0

-- An aggregate collects, and a window numbers, in a subquery's order.
SELECT (SELECT array_agg(product_id) FROM (SELECT product_id FROM products ORDER BY price, product_id) p), (SELECT sum(n * product_id) FROM (SELECT product_id, row_number() OVER () AS n FROM (SELECT product_id FROM products ORDER BY price, product_id) p) q)
----
array_agg:integer[] | sum:numeric
{5,2,1,9,12,4,10,16,11,3,15,19,22,6,18,NULL,23,13,20,8,14,21,24,7,17} | 4558

-- A constant that the key's type cannot hold prunes no wanted shard.
SELECT (SELECT count(*) FROM orders WHERE order_id IN (5.0, 6.5, 1e30)), (SELECT count(*) FROM orders WHERE order_id < 5.5), (SELECT count(*) FROM customers c JOIN orders o USING (customer_id) WHERE o.customer_id IN (3, 5000000000)), (SELECT count(*) FROM orders WHERE ordered <= TIMESTAMP '2024-01-10 00:00:01')
----
count:bigint | count:bigint | count:bigint | count:bigint
1 | 5 | 3 | 42

-- Empty grouping sets each give the total.
SELECT count(*), sum(qty) FROM lines GROUP BY GROUPING SETS ((), ())
----
count:bigint | sum:bigint
900 | 1881
900 | 1881

-- A CTE has the rows that any of its readers wants, NULLs among them.
WITH t AS (SELECT customer_id, priority, count(*) AS n FROM orders GROUP BY 1, 2) SELECT count(*), sum(a.n), sum(b.n) FROM t a JOIN t b USING (customer_id) WHERE a.priority = 1 AND (b.priority > 3 OR b.priority IS NULL)
----
count:bigint | sum:numeric | sum:numeric
41 | 222 | 95

-- Readers' tests change neither a CTE's windows nor its limit.
WITH t AS (SELECT order_id, priority, rank() OVER (ORDER BY order_id) AS r FROM orders), l AS (SELECT order_id, priority FROM orders ORDER BY order_id LIMIT 50) SELECT (SELECT sum(r) FROM t WHERE priority = 1), (SELECT sum(r) FROM t WHERE priority = 2), (SELECT count(*) FROM l WHERE priority = 1), (SELECT count(*) FROM l WHERE priority = 2)
----
sum:numeric | sum:numeric | count:bigint | count:bigint
18540 | 7175 | 15 | 5

-- A reader's test of a quotient does not reach the rows that the CTE's join drops.
WITH t AS (SELECT 12 / (o.order_id - 5) AS share FROM orders o JOIN (SELECT order_id FROM lines WHERE order_id + line_no > 20 AND line_no < 9) l USING (order_id)) SELECT (SELECT count(*) FROM t WHERE share = 0), (SELECT count(*) FROM t WHERE share = 1)
----
count:bigint | count:bigint
762 | 0

-- A CTE is read by a later one and by the query.
WITH a AS (SELECT order_id, priority, status FROM orders), b AS (SELECT * FROM a WHERE priority < 4) SELECT (SELECT count(*) FROM b WHERE priority = 1), (SELECT count(*) FROM b WHERE priority = 2), (SELECT count(*) FROM a WHERE priority = 5)
----
count:bigint | count:bigint | count:bigint
117 | 46 | 32

-- A CTE that multiplies rows, under two semi joins.
WITH pairs AS (SELECT a.product_id, a.order_id FROM lines a JOIN lines b ON a.product_id = b.product_id AND a.qty <> b.qty) SELECT count(*), sum(order_id) FROM lines l WHERE line_no = 2 AND qty = 1 AND product_id IN (SELECT product_id FROM pairs) AND order_id IN (SELECT o.order_id FROM orders o JOIN pairs p ON p.order_id = o.order_id WHERE o.rush)
----
count:bigint | sum:numeric
17 | 2777

-- A few rows choose what the other side of a semi, an anti and a left join sends.
SELECT o.order_id, count(v.page) FROM orders o LEFT JOIN (visits v JOIN customers c USING (customer_id)) ON v.customer_id = o.customer_id AND v.seconds > o.priority WHERE o.order_id IN (3, 5, 8, 13, 21, 34) AND EXISTS (SELECT FROM orders p WHERE p.customer_id = o.customer_id AND p.order_id <> o.order_id) AND NOT EXISTS (SELECT FROM lines l JOIN lines m USING (order_id) WHERE l.order_id = o.order_id AND l.qty > m.qty + 2) GROUP BY 1 ORDER BY 1
----
order_id:bigint | count:bigint
13 | 2

-- Windows over groups over distinct rows, each with fewer keys.
SELECT sum(r), sum(s) FROM (SELECT rank() OVER (PARTITION BY product_id, qty ORDER BY count(*)) AS r, sum(count(DISTINCT order_id)) OVER (PARTITION BY product_id) AS s FROM (SELECT DISTINCT product_id, qty, line_no, order_id FROM lines) d GROUP BY product_id, qty, line_no) t
----
sum:numeric | sum:numeric
889 | 33869

-- A join's keys sift each member of a union.
SELECT count(*), sum(u.n) FROM (SELECT customer_id, priority AS n FROM orders UNION ALL SELECT customer_id, seconds FROM visits UNION ALL SELECT 7, count(*) FROM lines) u JOIN customers c USING (customer_id) WHERE c.customer_id % 7 = 0
----
count:bigint | sum:numeric
63 | 3538

-- A reader's test does not cross the CTE's join to a quotient that a subquery guards.
WITH t AS (SELECT l.qty FROM (SELECT order_id, 6 / (priority - 1) AS share FROM orders WHERE priority - 1 <> 0) o JOIN lines l ON l.qty = o.share AND l.order_id = o.order_id) SELECT (SELECT count(*) FROM t WHERE qty = 2), (SELECT count(*) FROM t WHERE qty = 3)
----
count:bigint | count:bigint
24 | 5
