SELECT NULL AS a UNION SELECT 1 ORDER BY a
----
a:integer
1
NULL

SELECT '2' UNION ALL SELECT 1::bigint UNION ALL SELECT 2.0::float8 ORDER BY 1
----
?column?:double
1
2
2

SELECT 'a' UNION SELECT 'b' UNION ALL SELECT 'a' ORDER BY 1
----
?column?:text
a
a
b

SELECT 1 UNION ALL SELECT 1 UNION SELECT 2 ORDER BY 1
----
?column?:integer
1
2

SELECT 1 UNION SELECT 2 INTERSECT SELECT 3
----
?column?:integer
1

SELECT tier, tier FROM customers EXCEPT ALL SELECT priority, priority FROM orders WHERE order_id < 200 ORDER BY 1 LIMIT 3
----
tier:integer | tier:integer

(SELECT product_id FROM products ORDER BY 1 LIMIT 2) UNION ALL (SELECT order_id FROM orders ORDER BY 1 DESC LIMIT 2) ORDER BY product_id DESC OFFSET 1
----
product_id:bigint
5000000001
2
1

(WITH w AS (SELECT 1 AS n) SELECT n FROM w UNION SELECT n + 1 FROM w) UNION VALUES (5) ORDER BY 1
----
n:integer
1
2
5

SELECT joined FROM customers WHERE customer_id = 1 UNION SELECT shipped_at FROM orders WHERE order_id = 1 ORDER BY 1
----
joined:timestamp
2023-08-23 00:00:00
2024-03-25 01:53:48

SELECT NULL UNION SELECT NULL UNION SELECT 1
----
error 42804

SELECT 1 UNION SELECT 1, 2
----
error 42601

SELECT 1 UNION SELECT 'one'
----
error 22P02

SELECT 1 AS a UNION SELECT 2 ORDER BY a + 1
----
error 0A000

SELECT 1 AS a UNION SELECT 2 AS b ORDER BY b
----
error 42703

SELECT '{}'::json UNION SELECT '{}'::json
----
error 42883
