WITH a(n) AS (SELECT 1, 2 AS m), b AS (SELECT n + m AS total FROM a) SELECT * FROM a, b
----
n:integer | m:integer | total:integer
1 | 2 | 3

WITH products AS (SELECT max(product_id) AS last FROM products) SELECT * FROM products
----
last:integer
24

WITH a AS (SELECT 1 AS n) SELECT * FROM (WITH a AS (SELECT n + 1 AS n FROM a) SELECT * FROM a) s, a
----
n:integer | n:integer
2 | 1

WITH unused AS (SELECT 1 / (tier - tier) FROM customers) SELECT 1
----
?column?:integer
1

WITH a AS MATERIALIZED (SELECT tier FROM customers), b AS NOT MATERIALIZED (SELECT tier FROM a) SELECT count(*) FROM b x JOIN b y USING (tier)
----
count:bigint
441

WITH r AS (SELECT order_id, random() AS x FROM orders) SELECT count(*) FROM r a JOIN r b USING (order_id, x)
----
count:bigint
300

WITH r AS (SELECT random() AS x) SELECT count(DISTINCT (SELECT x FROM r WHERE order_id > 0)) FROM orders
----
count:bigint
1

SELECT customer_id, (WITH mine AS (SELECT total FROM orders o WHERE o.customer_id = c.customer_id) SELECT count(*) FROM mine WHERE total > (SELECT min(total) FROM mine)) FROM customers c WHERE customer_id < 6 ORDER BY 1
----
customer_id:integer | count:bigint
-7 | 2
0 | 2
1 | 90
2 | 27
3 | 2
4 | 3
5 | 8

WITH RECURSIVE t(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM t WHERE n < 100) SELECT sum(n) FROM t
----
sum:bigint
5050

WITH RECURSIVE t(n) AS (SELECT 0 UNION SELECT (n + 3) % 5 FROM t) SELECT a.n, b.n FROM t a JOIN t b ON a.n = b.n + 3 ORDER BY 1
----
n:integer | n:integer
3 | 0
4 | 1

WITH RECURSIVE t(n, x) AS (SELECT 1, 1.5 UNION ALL SELECT n + 1, x * 1.5 FROM t WHERE n < 5) SELECT x FROM t ORDER BY n
----
x:numeric
1.5
2.25
3.375
5.0625
7.59375

WITH RECURSIVE t(n, x) AS (SELECT 1, 9.50 UNION ALL SELECT n + 1, x * 10 FROM t WHERE n < 3) SELECT x FROM t ORDER BY n
----
x:numeric
9.50
95.00
950.00

WITH RECURSIVE up(id, path) AS (SELECT referrer_id, ARRAY[customer_id] FROM customers WHERE customer_id = 20 UNION ALL SELECT referrer_id, path || customer_id FROM up JOIN customers ON customer_id = id WHERE customer_id <> ALL (path)) SELECT path FROM up ORDER BY cardinality(path)
----
path:integer[]
{20}
{20,10}
{20,10,5}
{20,10,5,2}
{20,10,5,2,1}

WITH RECURSIVE first AS (SELECT * FROM second), second AS (SELECT 1 AS n UNION ALL SELECT 2) SELECT * FROM first ORDER BY 1
----
n:integer
1
2

SELECT customer_id, (WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < tier) SELECT sum(n) FROM t) FROM customers WHERE customer_id < 9 ORDER BY 1
----
customer_id:integer | sum:bigint
-7 | 3
0 | 3
1 | 1
2 | 1
3 | 1
4 | 1
5 | 1
6 | 1
7 | 6
8 | 1

WITH a AS (SELECT 1), a AS (SELECT 2) SELECT 1
----
error 42712

WITH a(x, y) AS (SELECT 1) SELECT 1
----
error 42P10

WITH a AS (SELECT * FROM b), b AS (SELECT 1) SELECT 1
----
error 42P01

WITH a AS (SELECT missing) SELECT 1
----
error 42703

WITH RECURSIVE t AS (SELECT * FROM t) SELECT 1
----
error 42P19

WITH RECURSIVE t(n) AS (SELECT n FROM t UNION SELECT 1) SELECT 1
----
error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT a.n FROM t a, t b) SELECT 1
----
error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT (SELECT n FROM t)) SELECT 1
----
error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT n FROM products LEFT JOIN t ON true) SELECT 1
----
error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT max(n) FROM t) SELECT 1
----
error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT n::bigint FROM t) SELECT 1
----
error 42804

WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT n FROM t LIMIT 1) SELECT 1
----
error 0A000

WITH RECURSIVE a AS (SELECT * FROM b), b AS (SELECT * FROM a) SELECT 1
----
error 0A000
