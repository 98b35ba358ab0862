SELECT (1, 'Anvil') = (SELECT product_id, title FROM products WHERE product_id = 1), (1, 2) < (SELECT id, id FROM nothing)
----
?column?:boolean | ?column?:boolean
t | NULL

SELECT count(*) FROM lines WHERE (order_id, line_no) >= ALL (SELECT order_id, line_no FROM lines WHERE order_id < 290)
----
count:bigint
48

SELECT 1 = ANY (SELECT id FROM nothing), NULL = ALL (SELECT id FROM nothing), '1' IN (SELECT product_id FROM products), 'Anvil' LIKE ANY (SELECT title FROM products)
----
?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
f | t | t | t

SELECT ARRAY(SELECT title FROM products WHERE product_id < 4 ORDER BY product_id DESC), ARRAY(SELECT id FROM nothing)
----
array:varchar[] | array:integer[]
{"Bolt 5%",anvil,Anvil} | {}

SELECT customer_id FROM customers c WHERE EXISTS (SELECT FROM orders o WHERE o.customer_id = c.customer_id AND EXISTS (SELECT FROM lines l WHERE l.order_id = o.order_id AND l.qty = c.tier * 4)) ORDER BY 1
----
customer_id:integer
4
5
6
7
10
13
14
17
23
24
25
27
2147483647

SELECT count(*) FROM customers WHERE customer_id IN (SELECT customer_id FROM products)
----
count:bigint
39

SELECT customer_id, (SELECT count(*) FROM (SELECT customer_id FROM orders UNION ALL SELECT c.referrer_id) u WHERE u.customer_id = c.tier) FROM customers c WHERE customer_id < 9 ORDER BY 1
----
customer_id:integer | count:bigint
-7 | 30
0 | 30
1 | 0
2 | 0
3 | 0
4 | 95
5 | 95
6 | 95
7 | 4
8 | 95

SELECT customer_id FROM customers c ORDER BY (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id) DESC, 1 LIMIT 3
----
customer_id:integer
1
2
11

SELECT tier, count(*) IN (SELECT qty FROM lines) FROM customers GROUP BY tier ORDER BY 1
----
tier:integer | ?column?:boolean
1 | NULL
2 | NULL
3 | NULL
NULL | t

SELECT count(*) FROM customers c WHERE tier = 1 OR NOT EXISTS (SELECT FROM visits v WHERE v.customer_id = c.customer_id)
----
count:bigint
28

SELECT CASE WHEN customer_id > 5 THEN (SELECT order_id FROM orders WHERE priority = tier) END FROM customers WHERE customer_id < 3
----
case:bigint
NULL
NULL
NULL
NULL

VALUES ((SELECT max(qty) FROM lines)), ((SELECT min(qty) FROM lines)) ORDER BY 1
----
column1:integer
-7
12

SELECT (SELECT product_id FROM products)
----
error 21000

SELECT (SELECT order_id FROM orders o WHERE o.customer_id = c.customer_id) FROM customers c
----
error 21000

SELECT (SELECT 1, 2)
----
error 42601

SELECT 1 IN (SELECT 1, 2)
----
error 42601

SELECT (1, 2) IN (SELECT 1)
----
error 42601

SELECT 1 IN (SELECT true)
----
error 42883
