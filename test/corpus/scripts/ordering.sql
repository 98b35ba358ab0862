SELECT -product_id AS product_id FROM products ORDER BY product_id LIMIT 2
----
product_id:integer
-24
-23

SELECT -product_id AS product_id FROM products ORDER BY product_id + 0 LIMIT 2
----
product_id:integer
-1
-2

SELECT title FROM products ORDER BY price USING > NULLS LAST, 1, title DESC LIMIT 3
----
title:varchar
Urn
Rope
Mallet

SELECT product_id, product_id FROM products ORDER BY product_id DESC FETCH FIRST ROW ONLY
----
product_id:integer | product_id:integer
NULL | NULL

SELECT product_id FROM products ORDER BY 1 LIMIT ALL OFFSET 23
----
product_id:integer
24
NULL

SELECT product_id FROM products ORDER BY 1 DESC LIMIT NULL OFFSET 11 * 2
----
product_id:integer
3
2
1

SELECT product_id FROM products ORDER BY 1 LIMIT 1.5
----
product_id:integer
1
2

SELECT product_id FROM products LIMIT 0
----
product_id:integer

SELECT product_id FROM products ORDER BY 1 DESC LIMIT (SELECT max(tier) FROM customers) OFFSET (SELECT 1)
----
product_id:integer
24
23
22

SELECT customer_id, ARRAY(SELECT product_id FROM products ORDER BY 1 LIMIT tier) FROM customers WHERE customer_id < 9 ORDER BY 1
----
customer_id:integer | array:integer[]
-7 | {1,2}
0 | {1,2}
1 | {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,NULL}
2 | {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,NULL}
3 | {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,NULL}
4 | {1}
5 | {1}
6 | {1}
7 | {1,2,3}
8 | {1}

SELECT tier FROM customers ORDER BY tier OFFSET 2 FETCH FIRST 1 ROW WITH TIES
----
tier:integer
1
1
1
1
1
1
1
1
1
1
1
1
1
1
1
1

SELECT tier FROM customers ORDER BY tier OFFSET 2 FETCH FIRST 0 ROWS WITH TIES
----
tier:integer

SELECT DISTINCT tier + 1 FROM customers ORDER BY tier + 1 DESC
----
?column?:integer
NULL
4
3
2

SELECT DISTINCT ON (tier, active) name FROM customers ORDER BY active, tier DESC, customer_id
----
name:varchar
O'Clock Ltd
Prairie
"Acorn "
Acorn
100% Wool
Quarry
" Acorn"
back\slash
éclair

SELECT DISTINCT ON (1) tier % 2, customer_id FROM customers ORDER BY 1, 2 DESC
----
?column?:integer | customer_id:integer
0 | 36
1 | 2147483647
NULL | NULL

SELECT DISTINCT ON (tier) tier FROM customers
---- unordered
tier:integer
1
2
3
NULL

SELECT * FROM (SELECT product_id FROM products ORDER BY price DESC NULLS LAST, product_id LIMIT 3) s
----
product_id:integer
24
21
14

VALUES (2.0, 'b'), (1.5, NULL), (NULL, 'a') ORDER BY column1 * -1 LIMIT 2
----
column1:numeric | column2:text
2.0 | b
1.5 | NULL

SELECT 1 AS a, 2 AS a ORDER BY a
----
error 42702

SELECT 1 ORDER BY 0
----
error 42P10

SELECT 1 ORDER BY NULL
----
error 42601

SELECT '{}'::json ORDER BY 1
----
error 42883

SELECT DISTINCT '{}'::json
----
error 42883

SELECT DISTINCT tier FROM customers ORDER BY name
----
error 42P10

SELECT DISTINCT ON (tier) name FROM customers ORDER BY name, tier
----
error 42P10

SELECT 1 LIMIT -1
----
error 2201W

SELECT 1 OFFSET -1
----
error 2201X

SELECT 1 LIMIT (SELECT -1)
----
error 2201W

SELECT 1 LIMIT true
----
error 42804

SELECT 1 FROM customers LIMIT tier
----
error 42P10

SELECT 1 FROM customers LIMIT count(*)
----
error 42803

VALUES (1), (1, 2)
----
error 42601

VALUES (1), (true)
----
error 42804
