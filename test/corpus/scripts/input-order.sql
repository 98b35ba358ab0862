-- A window with no ORDER BY takes the rows of a sorted subquery in their order.
SELECT n, string_agg(n::text, ' ') OVER (), array_agg(n) OVER (), json_agg(n) OVER () FROM (SELECT product_id AS n FROM products WHERE product_id < 5 ORDER BY 1 DESC) s ORDER BY n
----
n:integer | string_agg:text | array_agg:integer[] | json_agg:json
1 | 4 3 2 1 | {4,3,2,1} | [4, 3, 2, 1]
2 | 4 3 2 1 | {4,3,2,1} | [4, 3, 2, 1]
3 | 4 3 2 1 | {4,3,2,1} | [4, 3, 2, 1]
4 | 4 3 2 1 | {4,3,2,1} | [4, 3, 2, 1]

SELECT first_value(n) OVER (), last_value(n) OVER (), nth_value(n, 2) OVER (), lag(n) OVER (), sum(n) OVER (), rank() OVER (), cume_dist() OVER () FROM (SELECT order_id AS n FROM orders ORDER BY total DESC, order_id LIMIT 4) s
----
first_value:bigint | last_value:bigint | nth_value:bigint | lag:bigint | sum:numeric | rank:bigint | cume_dist:double
6 | 118 | 8 | NULL | 189 | 1 | 1
6 | 118 | 8 | 6 | 189 | 1 | 1
6 | 118 | 8 | 8 | 189 | 1 | 1
6 | 118 | 8 | 57 | 189 | 1 | 1

SELECT n, sum(n) OVER (ROWS UNBOUNDED PRECEDING), row_number() OVER (), count(*) OVER () FROM (SELECT customer_id AS n FROM customers ORDER BY 1 DESC) s LIMIT 4
----
n:integer | sum:bigint | row_number:bigint | count:bigint
NULL | NULL | 1 | 40
2147483647 | 2147483647 | 2 | 40
36 | 2147483683 | 3 | 40
35 | 2147483718 | 4 | 40

SELECT array_agg(n) OVER (RANGE CURRENT ROW EXCLUDE CURRENT ROW), array_agg(n) OVER (ROWS 1 PRECEDING EXCLUDE TIES) FROM (SELECT customer_id AS n FROM customers ORDER BY 1 DESC LIMIT 3) s
----
array_agg:integer[] | array_agg:integer[]
{2147483647,36} | {NULL}
{NULL,36} | {2147483647}
{NULL,2147483647} | {36}

SELECT tier, n, string_agg(n::text, ' ') OVER (PARTITION BY tier) FROM (SELECT tier, customer_id AS n FROM customers WHERE customer_id > 30 ORDER BY 1, 2 DESC) s
---- unordered
tier:integer | n:integer | string_agg:text
1 | 31 | 35 32 31
1 | 32 | 35 32 31
1 | 35 | 35 32 31
2 | 34 | 36 34
2 | 36 | 36 34
3 | 2147483647 | 2147483647
NULL | 33 | 33

-- That order settles the ties of a window's own, and lasts beyond it.
SELECT n, row_number() OVER (ORDER BY tier), rank() OVER (ORDER BY tier) FROM (SELECT tier, customer_id AS n FROM customers ORDER BY 1, 2 DESC) s LIMIT 4
----
n:integer | row_number:bigint | rank:bigint
35 | 1 | 1
32 | 2 | 1
31 | 3 | 1
28 | 4 | 1

-- A CTE that is computed once keeps its order.
WITH s AS MATERIALIZED (SELECT order_id FROM orders ORDER BY total DESC, order_id) SELECT * FROM s LIMIT 3
----
order_id:bigint
6
8
57

WITH s AS (SELECT title FROM products WHERE product_id < 6 ORDER BY product_id DESC) SELECT (SELECT array_agg(title) FROM s), (SELECT title FROM s OFFSET 1 LIMIT 1)
----
array_agg:varchar[] | title:varchar
{Cable_A,"Bolt 50","Bolt 5%",anvil,Anvil} | Bolt 50

-- So do the rows to the left of a lateral subquery.
SELECT c.customer_id, o.order_id FROM (SELECT customer_id FROM customers ORDER BY 1 DESC) c, LATERAL (SELECT order_id FROM orders WHERE customer_id = c.customer_id ORDER BY 1 DESC LIMIT 2) o LIMIT 5
----
customer_id:integer | order_id:bigint
2147483647 | 131
2147483647 | 61
28 | 245
27 | 146
27 | 9

-- A sort by the first keys of a sorted subquery leaves its rows as they are.
SELECT tier, n FROM (SELECT tier, customer_id AS n FROM customers ORDER BY 1, 2 DESC) s ORDER BY tier LIMIT 4
----
tier:integer | n:integer
1 | 35
1 | 32
1 | 31
1 | 28

-- UNION ALL gives sorted queries one after another.
(SELECT name FROM customers ORDER BY customer_id DESC LIMIT 3) UNION ALL SELECT 'and' UNION ALL (SELECT title FROM products WHERE product_id < 4 ORDER BY title, product_id)
----
name:varchar
Rocket 🚀
Ridge
Oasis
and
Anvil
Bolt 5%
anvil

SELECT array_agg(n) FROM ((SELECT product_id AS n FROM products WHERE product_id < 4 ORDER BY 1 DESC) UNION ALL (SELECT customer_id FROM customers ORDER BY 1 LIMIT 2)) s
----
array_agg:integer[]
{3,2,1,-7,0}

-- Rows that tie leave a window in the order in which it numbered them.
SELECT tier, row_number() OVER () FROM (SELECT tier FROM customers ORDER BY 1) s
----
tier:integer | row_number:bigint
1 | 1
1 | 2
1 | 3
1 | 4
1 | 5
1 | 6
1 | 7
1 | 8
1 | 9
1 | 10
1 | 11
1 | 12
1 | 13
1 | 14
1 | 15
1 | 16
1 | 17
1 | 18
2 | 19
2 | 20
2 | 21
2 | 22
2 | 23
2 | 24
2 | 25
2 | 26
2 | 27
3 | 28
3 | 29
3 | 30
3 | 31
3 | 32
3 | 33
NULL | 34
NULL | 35
NULL | 36
NULL | 37
NULL | 38
NULL | 39
NULL | 40
