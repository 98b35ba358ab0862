-- A NULL among one outer row's values must not reach the others.
SELECT customer_id, (SELECT min(id) FROM nothing) = ALL (SELECT c.tier FROM products WHERE product_id = c.tier), (tier, 1) NOT IN (SELECT product_id, min((SELECT min(id) FROM nothing)) FROM products WHERE product_id = c.tier GROUP BY product_id)
FROM customers c WHERE customer_id < 9 ORDER BY 1
----
customer_id:integer | ?column?:boolean | ?column?:boolean
-7 | NULL | NULL
0 | NULL | NULL
1 | t | t
2 | t | t
3 | t | t
4 | NULL | NULL
5 | NULL | NULL
6 | NULL | NULL
7 | NULL | NULL
8 | NULL | NULL

-- Correlated grouping sets give each total, even over no rows.
SELECT customer_id, ARRAY(SELECT grouping(rush, priority) * 100 + count(*) FROM orders o WHERE o.customer_id = c.customer_id + 30 GROUP BY GROUPING SETS ((rush, priority), (), ()) ORDER BY 1)
FROM customers c WHERE customer_id < 12 ORDER BY 1
----
customer_id:integer | array:bigint[]
-7 | {1,1,1,303,303}
0 | {300,300}
1 | {300,300}
2 | {300,300}
3 | {300,300}
4 | {300,300}
5 | {300,300}
6 | {300,300}
7 | {300,300}
8 | {300,300}
9 | {300,300}
10 | {300,300}
11 | {300,300}

-- A distinct constant over no rows is no value.
SELECT sum(DISTINCT 1), count(DISTINCT 'a'::text), string_agg(DISTINCT 'a', ',') FROM orders WHERE total * 2 < -1e9
----
sum:bigint | count:bigint | string_agg:text
NULL | 0 | NULL

-- A correlated subquery over a replica, from a table that is partly remote.
SELECT sum((SELECT count(*) FROM products a WHERE a.product_id IN (SELECT b.product_id FROM products b WHERE b.product_id = v.seconds))) FROM visits v
----
sum:numeric
74

-- A semi join within a subquery that stays correlated.
SELECT count(*) FILTER (WHERE tier IN (SELECT count(*) FROM products p WHERE p.product_id = c.tier AND p.product_id IN (SELECT product_id FROM lines))) FROM customers c
----
count:bigint
18

-- An aggregate over no rows keeps its row within a correlated union.
SELECT customer_id, ARRAY(SELECT max(total) FROM orders o WHERE o.customer_id = c.customer_id + 30 UNION ALL SELECT price FROM products WHERE product_id = c.tier ORDER BY 1)
FROM customers c WHERE customer_id < 12 ORDER BY 1
----
customer_id:integer | array:numeric[]
-7 | {2.50,476.99}
0 | {2.50,NULL}
1 | {NULL}
2 | {NULL}
3 | {NULL}
4 | {5.00,NULL}
5 | {5.00,NULL}
6 | {5.00,NULL}
7 | {12.50,NULL}
8 | {5.00,NULL}
9 | {2.50,NULL}
10 | {12.50,NULL}
11 | {NULL}

-- An aggregate that reads a correlated CTE does not belong to the outer query.
SELECT customer_id, (WITH a AS (SELECT c.tier AS n), b AS (SELECT n + 1 AS n FROM a) SELECT sum((SELECT x.n + y.n FROM b x, b y)) FROM products)
FROM customers c WHERE customer_id < 9 ORDER BY 1
----
customer_id:integer | sum:bigint
-7 | 150
0 | 150
1 | NULL
2 | NULL
3 | NULL
4 | 100
5 | 100
6 | 100
7 | 200
8 | 100

CREATE TABLE narrowed (id bigint PRIMARY KEY)
----
done CREATE

CREATE TABLE spread (id smallint, k smallint PRIMARY KEY)
----
done CREATE

-- One side of a join is pruned to some shards, and the others are sent nothing for it.
SELECT a.id, count(*) FILTER (WHERE a.id IN (SELECT id FROM spread WHERE a.id IN (4, 0))) FROM narrowed a GROUP BY 1
----
id:bigint | count:bigint

DROP TABLE narrowed, spread
----
done DROP
