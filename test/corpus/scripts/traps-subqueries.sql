-- semi-join-mirrored-outer
-- A mirrored row with matches on several shards is returned once per shard.
SELECT p.product_id FROM products p WHERE EXISTS (SELECT 1 FROM lines l WHERE l.product_id = p.product_id AND l.qty >= 7) ORDER BY p.product_id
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

-- semi-join-keeps-duplicates
-- Rewriting IN as a join plus DISTINCT removes the outer table's own duplicate rows.
SELECT page, count(*) AS n FROM visits WHERE customer_id IN (SELECT customer_id FROM orders WHERE rush) GROUP BY page ORDER BY page
----
page:varchar | n:bigint
"" | 7
/Home | 9
/a_b | 3
/café | 8
/cart | 24
/home | 45
"/home " | 8
/sale?50% | 5
NULL | 16

-- anti-join-residual
-- The inequality belongs inside the anti join, and the rival rows live on other shards.
SELECT o.customer_id, count(*) AS unbeaten FROM orders o WHERE NOT EXISTS (SELECT 1 FROM orders b WHERE b.customer_id = o.customer_id AND b.total > o.total)
GROUP BY o.customer_id ORDER BY o.customer_id
----
customer_id:bigint | unbeaten:bigint
-7 | 1
0 | 1
1 | 5
2 | 3
3 | 1
4 | 2
5 | 1
6 | 1
7 | 1
8 | 1
9 | 2
10 | 1
11 | 2
12 | 1
13 | 1
14 | 2
15 | 1
16 | 1
17 | 1
18 | 2
19 | 2
20 | 1
21 | 1
22 | 1
23 | 1
24 | 2
25 | 1
26 | 1
27 | 1
28 | 1
777 | 1
778 | 1
2147483647 | 1
4294967297 | 1
4294967326 | 1
NULL | 14

-- not-in-null-inside
-- Expect no rows: one NULL on any shard of the subquery must silence every shard.
SELECT customer_id FROM customers WHERE customer_id NOT IN (SELECT customer_id FROM visits) ORDER BY customer_id
----
customer_id:integer

-- not-in-null-outside
-- A NULL outer key passes NOT IN only if the whole subquery is empty, not just its local shard.
SELECT (SELECT count(*) FROM visits WHERE customer_id NOT IN (SELECT id FROM nothing)) AS against_empty,
       (SELECT count(*) FROM visits WHERE customer_id NOT IN (SELECT customer_id FROM customers WHERE customer_id = 2)) AS against_one
----
against_empty:bigint | against_one:bigint
200 | 171

-- not-in-two-columns
-- A partly NULL row still compares as unequal when its other column differs, so hashing both columns misses cases.
SELECT count(*) AS n FROM lines WHERE (product_id, qty) NOT IN (SELECT product_id, qty FROM lines WHERE order_id BETWEEN 30 AND 45)
----
n:bigint
470

-- in-as-three-valued-column
-- IN used as a value must keep true, false and NULL apart across shards.
SELECT customer_id IN (SELECT customer_id FROM visits) AS with_nulls, customer_id IN (SELECT customer_id FROM visits WHERE customer_id IS NOT NULL) AS without_nulls, count(*) AS n
FROM orders GROUP BY 1, 2 ORDER BY 1, 2
----
with_nulls:boolean | without_nulls:boolean | n:bigint
t | t | 235
NULL | f | 51
NULL | NULL | 14

-- all-any-subquery
-- Rewriting ALL or ANY as max or min is wrong for empty sets and sets that hold NULL.
SELECT (SELECT count(*) FROM orders WHERE total > ALL (SELECT amount FROM nothing)) AS all_empty, (SELECT count(*) FROM orders WHERE total > ALL (SELECT price FROM products)) AS all_with_null,
       (SELECT count(*) FROM orders WHERE total < ANY (SELECT price FROM products)) AS any_with_null
----
all_empty:bigint | all_with_null:bigint | any_with_null:bigint
300 | 0 | 98

-- count-bug-select-list
-- Decorrelation yields NULL for outer rows without matches where count must be 0 and expressions over it must still be computed.
SELECT c.customer_id, (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id) AS n,
       (SELECT coalesce(max(v.seconds), -1) + count(*) FROM visits v WHERE v.customer_id = c.customer_id) AS mixed FROM customers c ORDER BY c.customer_id
----
customer_id:integer | n:bigint | mixed:bigint
-7 | 3 | 172
0 | 3 | 533
1 | 95 | 498
2 | 30 | 329
3 | 3 | 40
4 | 5 | 34
5 | 9 | 73
6 | 7 | 11
7 | 7 | 68
8 | 5 | 34
9 | 6 | 11
10 | 7 | 185
11 | 13 | 64
12 | 2 | 32
13 | 5 | 314
14 | 8 | 70
15 | 4 | 12
16 | 4 | 215
17 | 5 | 62
18 | 7 | 31
19 | 3 | 17
20 | 4 | 62
21 | 7 | -1
22 | 5 | -1
23 | 3 | -1
24 | 5 | -1
25 | 10 | -1
26 | 6 | -1
27 | 2 | -1
28 | 1 | -1
29 | 0 | 308
30 | 0 | 14
31 | 0 | 65
32 | 0 | -1
33 | 0 | -1
34 | 0 | -1
35 | 0 | -1
36 | 0 | -1
2147483647 | 2 | -1
NULL | 0 | -1

-- count-bug-where
-- Turning the subquery into an inner join drops exactly the rows whose count is 0.
SELECT o.order_id FROM orders o WHERE (SELECT count(*) FROM lines l WHERE l.order_id = o.order_id) = 0 ORDER BY o.order_id
----
order_id:bigint
13
26
39
47
52
58
65
78
89
91
102
104
105
117
124
130
132
141
143
156
168
169
179
181
182
190
195
197
207
208
218
221
222
233
234
244
247
258
260
273
286

-- count-bug-having
-- The usual repair, COALESCE to 0, is wrong when HAVING or GROUP BY removes the subquery's row.
SELECT c.customer_id, (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id HAVING count(*) < 5) AS few,
       (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id GROUP BY o.customer_id) AS grouped FROM customers c ORDER BY c.customer_id
----
customer_id:integer | few:bigint | grouped:bigint
-7 | 3 | 3
0 | 3 | 3
1 | NULL | 95
2 | NULL | 30
3 | 3 | 3
4 | NULL | 5
5 | NULL | 9
6 | NULL | 7
7 | NULL | 7
8 | NULL | 5
9 | NULL | 6
10 | NULL | 7
11 | NULL | 13
12 | 2 | 2
13 | NULL | 5
14 | NULL | 8
15 | 4 | 4
16 | 4 | 4
17 | NULL | 5
18 | NULL | 7
19 | 3 | 3
20 | 4 | 4
21 | NULL | 7
22 | NULL | 5
23 | 3 | 3
24 | NULL | 5
25 | NULL | 10
26 | NULL | 6
27 | 2 | 2
28 | 1 | 1
29 | 0 | NULL
30 | 0 | NULL
31 | 0 | NULL
32 | 0 | NULL
33 | 0 | NULL
34 | 0 | NULL
35 | 0 | NULL
36 | 0 | NULL
2147483647 | 2 | 2
NULL | 0 | NULL

-- scalar-subquery-one-row
-- A scalar subquery with one row in the cluster is NULL on other shards, and one over a mirrored table is not several rows.
SELECT count(*) AS n, (SELECT id FROM nothing) AS absent FROM orders
WHERE total < (SELECT total FROM orders WHERE status = 'lost') AND total > (SELECT price FROM products WHERE product_id = 3)
----
n:bigint | absent:integer
155 | NULL

-- lateral-top-per-row
-- The LATERAL LIMIT is per outer row across all shards, and outer rows without matches stay.
SELECT c.customer_id, t.order_id, t.total FROM customers c
LEFT JOIN LATERAL (SELECT order_id, total FROM orders o WHERE o.customer_id = c.customer_id ORDER BY total DESC NULLS LAST, order_id LIMIT 2) t ON true
WHERE c.tier >= 2 ORDER BY c.customer_id, t.order_id
----
customer_id:integer | order_id:bigint | total:numeric
-7 | 119 | 10.00
-7 | 219 | 693.25
0 | 7 | 350.54
0 | 173 | 999.00
7 | 147 | 892.32
7 | 208 | 860.99
9 | 140 | 250.00
9 | 210 | 532.10
10 | 31 | 547.75
10 | 167 | 515.67
21 | 17 | 508.80
21 | 240 | 717.17
22 | 77 | 894.72
22 | 84 | 850.48
23 | 51 | 476.99
23 | 205 | 15.44
24 | 48 | 873.44
24 | 152 | 410.80
26 | 141 | 200.39
26 | 288 | 769.33
29 | NULL | NULL
30 | NULL | NULL
34 | NULL | NULL
36 | NULL | NULL
2147483647 | 61 | 22.23
2147483647 | 131 | 250.00

-- lateral-aggregate-duplicates
-- A LATERAL aggregate gives one row per outer row, including duplicate, NULL-keyed and unmatched ones.
SELECT s.n, count(*) AS visit_count FROM visits v CROSS JOIN LATERAL (SELECT count(*) AS n FROM orders o WHERE o.customer_id = v.customer_id AND o.ordered < v.seen_at) s GROUP BY s.n ORDER BY s.n
----
n:bigint | visit_count:bigint
0 | 82
1 | 19
2 | 25
3 | 10
4 | 21
6 | 3
7 | 2
8 | 1
18 | 15
19 | 22
