SELECT * FROM products JOIN lines USING (product_id) WHERE order_id = 57 ORDER BY line_no
----
product_id:integer | title:varchar | category:varchar | price:numeric | weight:double | in_stock:boolean | launched:date | order_id:bigint | line_no:integer | qty:integer | unit_price:numeric | discount:double | units:integer
2 | anvil | tools | 2.50 | -0 | f | 2024-02-23 | 57 | 1 | 1 | 19.99 | 0 | 2000000845
17 | Oil can | "tools " | NULL | 15.125 | t | NULL | 57 | 2 | 1 | 19.99 | 0.125 | 2000000401
13 | Lamp | garden | 64.45 | NULL | f | 2022-05-01 | 57 | 3 | 0 | 101.79 | 0.5 | 2000000798

SELECT * FROM (VALUES (1, 'a'), (2, 'b')) l(k, x) NATURAL FULL JOIN (VALUES ('c', 2::bigint), ('d', 3)) r(y, k) ORDER BY k
----
k:bigint | x:text | y:text
1 | a | NULL
2 | b | c
3 | NULL | d

SELECT k, l.k, r.k FROM (VALUES (1), (2)) l(k) RIGHT JOIN (VALUES (2::bigint), (3)) r(k) USING (k) ORDER BY 1
----
k:bigint | k:integer | k:bigint
2 | 2 | 2
3 | NULL | 3

SELECT * FROM (VALUES (1)) l(a) NATURAL JOIN (VALUES (2)) r(b)
----
a:integer | b:integer
1 | 2

SELECT customer_id, count(order_id) FROM customers LEFT JOIN orders USING (customer_id) WHERE customer_id < 5 GROUP BY customer_id ORDER BY 1
----
customer_id:bigint | count:bigint
-7 | 3
0 | 3
1 | 95
2 | 30
3 | 3
4 | 5

SELECT c.customer_id, count(*) FROM customers c JOIN visits USING (customer_id) WHERE customer_id < 9 GROUP BY customer_id ORDER BY 1
----
customer_id:integer | count:bigint
-7 | 3
0 | 12
1 | 41
2 | 6
3 | 1
4 | 4
5 | 13
6 | 6
7 | 8
8 | 4

SELECT j.id, j.qty FROM (products JOIN lines USING (product_id)) j(id) WHERE j.order_id = 57 ORDER BY 1, 2
----
id:integer | qty:integer
2 | 1
13 | 0
17 | 1

SELECT u.*, p.title FROM products p JOIN lines USING (product_id) AS u WHERE order_id = 57 ORDER BY 1
----
product_id:integer | title:varchar
2 | anvil
13 | Lamp
17 | Oil can

SELECT count(*), count(k) FROM (SELECT 1 AS k) z RIGHT JOIN (customers FULL JOIN visits USING (customer_id)) ON k = customer_id
----
count:bigint | count:bigint
215 | 41

SELECT count(*), count(one), count(fallback) FROM customers c LEFT JOIN (SELECT customer_id, 1 AS one, coalesce(page, '') AS fallback FROM visits) v USING (customer_id)
----
count:bigint | count:bigint | count:bigint
177 | 162 | 162

SELECT c.customer_id, s.doubled, t.n FROM customers c, LATERAL (SELECT c.tier * 2 AS doubled) s, LATERAL (SELECT count(*) AS n FROM orders WHERE priority = s.doubled) t WHERE c.customer_id < 9 ORDER BY 1
----
customer_id:integer | doubled:integer | n:bigint
-7 | 4 | 43
0 | 4 | 43
1 | NULL | 0
2 | NULL | 0
3 | NULL | 0
4 | 2 | 46
5 | 2 | 46
6 | 2 | 46
7 | 6 | 0
8 | 2 | 46

SELECT c.customer_id, count(s.n) FROM customers c, products p LEFT JOIN LATERAL (SELECT c.tier AS n WHERE p.product_id < c.customer_id) s ON true WHERE c.customer_id < 9 GROUP BY 1 ORDER BY 1
----
customer_id:integer | count:bigint
-7 | 0
0 | 0
1 | 0
2 | 0
3 | 0
4 | 3
5 | 4
6 | 5
7 | 6
8 | 7

SELECT product_id, v.* FROM products, LATERAL (VALUES ('price', price), ('double', price * 2)) v(what, amount) WHERE product_id < 3 ORDER BY 1, 2
----
product_id:integer | what:text | amount:numeric
1 | double | 10.00
1 | price | 5.00
2 | double | 5.00
2 | price | 2.50

SELECT count(*), count(o.order_id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.customer_id AND EXISTS (SELECT FROM lines l WHERE l.order_id = o.order_id AND l.qty = c.tier)
----
count:bigint | count:bigint
66 | 46

SELECT p.title FROM (products p JOIN lines USING (product_id)) j
----
error 42P01

SELECT 1 FROM products p, orders JOIN lines l ON l.product_id = p.product_id
----
error 42P01

SELECT 1 FROM products p, (SELECT p.price) s
----
error 42P01

SELECT 1 FROM products p RIGHT JOIN LATERAL (SELECT p.price) s ON true
----
error 42P10

SELECT 1 FROM products JOIN orders USING (product_id)
----
error 42703

SELECT 1 FROM products JOIN lines USING (product_id, product_id)
----
error 42701

SELECT 1 FROM (customers CROSS JOIN visits) JOIN orders USING (customer_id)
----
error 42702

SELECT 1 FROM products JOIN lines ON 1
----
error 42804

SELECT 1 FROM products JOIN lines ON count(*) > 0
----
error 42803

SELECT 1 FROM products p, LATERAL (SELECT max(p.price)) s
----
error 42803
