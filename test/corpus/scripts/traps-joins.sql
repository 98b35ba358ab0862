-- mirrored-left-join-sharded
-- Every shard emits its own unmatched copy of a preserved mirrored row.
SELECT p.product_id, count(*) AS joined_rows, count(l.order_id) AS matched FROM products p
LEFT JOIN lines l ON l.product_id = p.product_id AND l.qty = 12 GROUP BY p.product_id ORDER BY p.product_id
----
product_id:integer | joined_rows:bigint | matched:bigint
1 | 21 | 20
2 | 1 | 1
3 | 1 | 1
4 | 1 | 1
5 | 5 | 5
6 | 4 | 4
7 | 1 | 1
8 | 1 | 1
9 | 2 | 2
10 | 2 | 2
11 | 1 | 1
12 | 5 | 5
13 | 3 | 3
14 | 1 | 1
15 | 1 | 1
16 | 3 | 3
17 | 2 | 2
18 | 2 | 2
19 | 1 | 1
20 | 2 | 2
21 | 1 | 1
22 | 1 | 0
23 | 1 | 0
24 | 1 | 0
NULL | 1 | 0

-- mirrored-right-join-unmatched
-- A mirrored row unmatched on one shard is reported although another shard matches it.
SELECT c.customer_id, c.name FROM orders o RIGHT JOIN customers c ON c.customer_id = o.customer_id WHERE o.order_id IS NULL ORDER BY c.customer_id
----
customer_id:integer | name:varchar
29 | Heath
30 | Islet
31 | Jetty
32 | Knoll
33 | Lagoon
34 | Mesa
35 | Nook
36 | Oasis
NULL | Rocket 🚀

-- left-join-preserved-side-condition
-- An ON condition on the preserved side's shard key must not prune or filter that side.
SELECT count(*) AS n, count(l.line_no) AS matched, count(DISTINCT o.order_id) AS kept FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id AND o.order_id = 5
----
n:bigint | matched:bigint | kept:bigint
372 | 73 | 300

-- left-join-coalesce-filter
-- A filter that accepts NULL cannot be pushed into the nullable side, nor turn the join into an inner one.
SELECT count(*) AS n, count(c.customer_id) AS matched FROM orders o LEFT JOIN customers c ON c.customer_id = o.customer_id WHERE coalesce(c.tier, 3) = 3
----
n:bigint | matched:bigint
193 | 169

-- group-by-nullable-side-key
-- After an outer join the nullable side's shard key is NULL on many shards, so its NULL group must be merged.
SELECT l.order_id, count(*) AS n FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id AND l.qty = 12 WHERE o.order_id <= 60 GROUP BY l.order_id ORDER BY l.order_id
----
order_id:bigint | n:bigint
5 | 7
8 | 1
16 | 2
17 | 1
21 | 1
31 | 1
33 | 1
36 | 1
37 | 2
49 | 1
53 | 1
56 | 1
NULL | 48

-- outer-join-empty-table
-- Skipping work because one input is empty loses the preserved rows.
SELECT (SELECT count(*) FROM orders o LEFT JOIN nothing n ON true) AS left_rows, (SELECT count(*) FROM nothing n FULL JOIN products p ON p.product_id = n.id) AS full_rows,
       (SELECT count(*) FROM orders CROSS JOIN nothing) AS cross_rows
----
left_rows:bigint | full_rows:bigint | cross_rows:bigint
300 | 25 | 0

-- full-join-null-keys
-- NULL keys hash together but must not match, and each side's NULL row survives once.
SELECT a.customer_id AS buyer, b.customer_id AS visitor, a.n AS order_count, b.n AS visit_count
FROM (SELECT customer_id, count(*) AS n FROM orders GROUP BY customer_id) a
FULL JOIN (SELECT customer_id, count(*) AS n FROM visits GROUP BY customer_id) b ON b.customer_id = a.customer_id ORDER BY 1, 2, 3, 4
----
buyer:bigint | visitor:integer | order_count:bigint | visit_count:bigint
-7 | -7 | 3 | 3
0 | 0 | 3 | 12
1 | 1 | 95 | 41
2 | 2 | 30 | 6
3 | 3 | 3 | 1
4 | 4 | 5 | 4
5 | 5 | 9 | 13
6 | 6 | 7 | 6
7 | 7 | 7 | 8
8 | 8 | 5 | 4
9 | 9 | 6 | 1
10 | 10 | 7 | 3
11 | 11 | 13 | 4
12 | 12 | 2 | 2
13 | 13 | 5 | 3
14 | 14 | 8 | 10
15 | 15 | 4 | 2
16 | 16 | 4 | 5
17 | 17 | 5 | 2
18 | 18 | 7 | 1
19 | 19 | 3 | 7
20 | 20 | 4 | 2
21 | NULL | 7 | NULL
22 | NULL | 5 | NULL
23 | NULL | 3 | NULL
24 | NULL | 5 | NULL
25 | NULL | 10 | NULL
26 | NULL | 6 | NULL
27 | NULL | 2 | NULL
28 | NULL | 1 | NULL
777 | NULL | 3 | NULL
778 | NULL | 2 | NULL
2147483647 | NULL | 2 | NULL
4294967297 | NULL | 3 | NULL
4294967326 | NULL | 2 | NULL
NULL | 29 | NULL | 8
NULL | 30 | NULL | 9
NULL | 31 | NULL | 5
NULL | 555 | NULL | 15
NULL | NULL | 14 | NULL
NULL | NULL | NULL | 23

-- full-join-using-chain
-- The merged USING column is a COALESCE, so the second join is not partitioned by either original key.
SELECT count(*) AS n, count(customer_id) AS keyed, count(DISTINCT customer_id) AS ids, count(order_id) AS with_order
FROM customers FULL JOIN visits USING (customer_id) FULL JOIN orders USING (customer_id)
----
n:bigint | keyed:bigint | ids:bigint | with_order:bigint
4761 | 4723 | 44 | 4695

-- join-three-placements
-- A table joined on two different keys needs moving between the joins; a missed merge part or shard lowers the totals.
SELECT c.tier, p.in_stock, count(*) AS n, sum(l.qty * l.unit_price) AS revenue FROM lines l JOIN orders o ON o.order_id = l.order_id
JOIN customers c ON c.customer_id = o.customer_id JOIN products p ON p.product_id = l.product_id GROUP BY c.tier, p.in_stock ORDER BY c.tier, p.in_stock
----
tier:integer | in_stock:boolean | n:bigint | revenue:numeric
1 | f | 45 | 1270.40
1 | t | 142 | 8069.28
1 | NULL | 14 | 438.14
2 | f | 11 | 279.42
2 | t | 50 | 6331.43
2 | NULL | 2 | -1287.37
3 | f | 12 | 199.06
3 | t | 54 | 3780.81
3 | NULL | 3 | 164.75
NULL | f | 77 | 3500.39
NULL | t | 327 | 28053.00
NULL | NULL | 24 | 936.45

-- join-shifted-key
-- Equality between the shard key and an expression over the shard key is not co-location.
SELECT count(*) AS n, sum(b.total - a.total) AS drift FROM orders a JOIN orders b ON b.order_id = a.order_id + 1
----
n:bigint | drift:numeric
297 | 478.78

-- join-fanout-aggregates
-- Aggregating below a skewed many-to-many join must scale sums and counts by the other side's duplicates.
SELECT o.rush, count(*) AS n, sum(o.total) AS totals, avg(v.seconds) AS mean_seconds, count(DISTINCT o.order_id) AS order_count
FROM orders o JOIN visits v ON v.customer_id = o.customer_id GROUP BY o.rush ORDER BY o.rush
----
rush:boolean | n:bigint | totals:numeric | mean_seconds:numeric | order_count:bigint
f | 2517 | 817414.06 | 47.2154722354057902 | 132
t | 1373 | 309904.76 | 46.9125874125874126 | 63
NULL | 740 | 224882.25 | 46.7624398073836276 | 40

-- join-null-safe
-- Shuffles and runtime filters that discard NULL keys break IS NOT DISTINCT FROM.
SELECT v.customer_id, count(*) AS n FROM visits v JOIN orders o ON o.customer_id IS NOT DISTINCT FROM v.customer_id WHERE o.priority = 2 GROUP BY v.customer_id ORDER BY v.customer_id
----
customer_id:integer | n:bigint
1 | 697
2 | 18
5 | 26
6 | 12
9 | 1
10 | 6
13 | 9
14 | 20
15 | 4
18 | 1
NULL | 46

-- join-range
-- A non-equi join needs every pair of shards, and unmatched preserved rows appear once.
SELECT p.product_id, count(*) AS n, count(o.order_id) AS near FROM products p LEFT JOIN orders o ON o.total BETWEEN p.price - 3 AND p.price + 3 GROUP BY p.product_id ORDER BY p.product_id
----
product_id:integer | n:bigint | near:bigint
1 | 3 | 3
2 | 3 | 3
3 | 32 | 32
4 | 32 | 32
5 | 1 | 1
6 | 6 | 6
7 | 1 | 0
8 | 3 | 3
9 | 3 | 3
10 | 31 | 31
11 | 30 | 30
12 | 3 | 3
13 | 2 | 2
14 | 1 | 0
15 | 32 | 32
16 | 31 | 31
17 | 1 | 0
18 | 6 | 6
19 | 32 | 32
20 | 3 | 3
21 | 1 | 1
22 | 32 | 32
23 | 1 | 1
24 | 1 | 1
NULL | 6 | 6

-- join-inequality-both-sharded
-- Comparing two shard keys with < still needs pairs from different shards.
SELECT count(*) AS n FROM orders a JOIN orders b ON a.order_id < b.order_id AND a.total > b.total
----
n:bigint
21254

-- join-int-bigint
-- Equal INT and BIGINT keys, negative ones too, must hash alike, and narrowing to 32 bits invents matches.
SELECT c.customer_id, count(*) AS n FROM customers c JOIN orders o ON o.customer_id = c.customer_id GROUP BY c.customer_id ORDER BY c.customer_id
----
customer_id:integer | n:bigint
-7 | 3
0 | 3
1 | 95
2 | 30
3 | 3
4 | 5
5 | 9
6 | 7
7 | 7
8 | 5
9 | 6
10 | 7
11 | 13
12 | 2
13 | 5
14 | 8
15 | 4
16 | 4
17 | 5
18 | 7
19 | 3
20 | 4
21 | 7
22 | 5
23 | 3
24 | 5
25 | 10
26 | 6
27 | 2
28 | 1
2147483647 | 2

-- join-double-signed-zero
-- 0 and -0 are equal doubles with different bits, so a bitwise hash separates them.
SELECT p.product_id, count(*) AS n FROM products p JOIN lines l ON l.discount = p.weight GROUP BY p.product_id ORDER BY p.product_id
----
product_id:integer | n:bigint
1 | 184
2 | 184
5 | 98

-- join-date-timestamp
-- A DATE key equals a midnight TIMESTAMP only after widening, and the raw values hash differently.
SELECT o.ordered, count(*) AS n FROM orders o JOIN visits v ON date_trunc('day', v.seen_at) = o.ordered GROUP BY o.ordered ORDER BY o.ordered
----
ordered:date | n:bigint
2024-02-26 | 33
2024-02-27 | 19
2024-02-29 | 34
2024-03-02 | 23
2024-03-03 | 56

-- join-text-keys
-- Text keys that differ by case or a trailing space must not match, and '' matches while NULL does not.
SELECT c.region, count(*) AS n FROM customers c JOIN customers d ON d.region = c.region GROUP BY c.region ORDER BY c.region
----
region:varchar | n:bigint
"" | 4
North | 9
east | 25
north | 144
"north " | 4
south | 64
süd | 4
west | 1

-- prune-or-null-range
-- OR with another column, IS NULL, negation and ranges on a hash key must not prune to the listed values' shards.
SELECT (SELECT count(*) FROM lines WHERE order_id = 5 OR qty = 12) AS either, (SELECT count(*) FROM lines WHERE order_id IN (6, 6, 7, NULL) OR order_id IS NULL) AS listed_or_null,
       (SELECT count(*) FROM lines WHERE NOT (order_id = 5)) AS negated, (SELECT count(*) FROM lines WHERE order_id BETWEEN 20 AND 29) AS ranged
----
either:bigint | listed_or_null:bigint | negated:bigint | ranged:bigint
135 | 11 | 819 | 27
