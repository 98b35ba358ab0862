SELECT product_id, sum(price) OVER w, rank() OVER (w ROWS 1 PRECEDING), count(*) OVER (p ORDER BY product_id DESC), count(*) OVER p FROM products WHERE product_id < 7 WINDOW p AS (PARTITION BY in_stock), w AS (p ORDER BY product_id) ORDER BY 1
----
product_id:integer | sum:numeric | rank:bigint | count:bigint | count:bigint
1 | 5.00 | 1 | 5 | 5
2 | 2.50 | 1 | 1 | 1
3 | 17.50 | 2 | 4 | 5
4 | 24.50 | 3 | 3 | 5
5 | 24.50 | 4 | 2 | 5
6 | 44.49 | 5 | 1 | 5

SELECT n, sum(n) OVER (ORDER BY n GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE GROUP), sum(n) OVER (ORDER BY n RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE TIES), count(*) OVER (ORDER BY n DESC RANGE 1 + 1 PRECEDING EXCLUDE CURRENT ROW) FROM (VALUES (1), (2), (2), (4), (NULL)) s(n) ORDER BY 1
----
n:integer | sum:bigint | sum:bigint | count:bigint
1 | 4 | 9 | 2
2 | 5 | 6 | 2
2 | 5 | 6 | 2
4 | 4 | 4 | 0
NULL | 4 | NULL | 0

SELECT product_id, count(*) OVER (ORDER BY launched RANGE '60 days' PRECEDING), count(*) OVER (ORDER BY price RANGE BETWEEN 2.505 PRECEDING AND 3 FOLLOWING), count(*) OVER (ORDER BY weight RANGE 1 PRECEDING) FROM products ORDER BY 1 LIMIT 8
----
product_id:integer | count:bigint | count:bigint | count:bigint
1 | 2 | 5 | 2
2 | 3 | 5 | 2
3 | 2 | 7 | 4
4 | 1 | 6 | 2
5 | 3 | 2 | 3
6 | 2 | 3 | 2
7 | 4 | 2 | 1
8 | 2 | 1 | 3

SELECT product_id, count(*) FILTER (WHERE in_stock) OVER (ORDER BY product_id), lag(title, 2, 'none') OVER (ORDER BY -product_id) FROM products ORDER BY 1 DESC LIMIT 4
----
product_id:integer | count:bigint | lag:varchar
NULL | 14 | anvil
24 | 14 | none
23 | 14 | none
22 | 14 | Urn

SELECT tier, sum(count(*)) OVER (ORDER BY grouping(tier), tier) FROM customers GROUP BY ROLLUP (tier) HAVING count(*) > 1 ORDER BY 2
----
tier:integer | sum:numeric
1 | 18
2 | 27
3 | 33
NULL | 40
NULL | 80

SELECT DISTINCT dense_rank() OVER (ORDER BY tier) FROM customers ORDER BY dense_rank() OVER (ORDER BY tier) DESC
----
dense_rank:bigint
4
3
2
1

SELECT product_id FROM products ORDER BY row_number() OVER (ORDER BY (SELECT count(*) FROM lines l WHERE l.product_id = products.product_id), product_id) LIMIT 3
----
product_id:integer
22
23
24

SELECT rank() FROM products
----
error 42809

SELECT abs(1) OVER ()
----
error 42809

SELECT 1 FROM products WHERE rank() OVER () = 1
----
error 42P20

SELECT 1 FROM products HAVING rank() OVER () = 1
----
error 42P20

SELECT rank() OVER () FROM products GROUP BY 1
----
error 42P20

SELECT sum(rank() OVER ()) FROM products
----
error 42803

SELECT sum(rank() OVER ()) OVER () FROM products
----
error 42P20

SELECT rank() OVER (ORDER BY rank() OVER ()) FROM products
----
error 42P20

SELECT sum(price) OVER () FROM products GROUP BY title
----
error 42803

SELECT rank() OVER w FROM products
----
error 42704

SELECT 1 WINDOW w AS (), w AS ()
----
error 42P20

SELECT rank() OVER (w PARTITION BY 1) WINDOW w AS ()
----
error 42P20

SELECT rank() OVER (w ORDER BY 1) WINDOW w AS (ORDER BY 1)
----
error 42P20

SELECT rank() OVER (w) WINDOW w AS (ROWS 1 PRECEDING)
----
error 42P20

SELECT count(*) OVER (ROWS UNBOUNDED FOLLOWING)
----
error 42P20

SELECT count(*) OVER (GROUPS 1 PRECEDING)
----
error 42P20

SELECT count(*) OVER (RANGE 1 PRECEDING)
----
error 42P20

SELECT count(*) OVER (ORDER BY title RANGE 1 PRECEDING) FROM products
----
error 0A000

SELECT count(*) OVER (ROWS -1 PRECEDING)
----
error 22013

SELECT count(*) OVER (ROWS NULL PRECEDING)
----
error 22004

SELECT count(*) OVER (ROWS product_id PRECEDING) FROM products
----
error 42P10

SELECT count(DISTINCT 1) OVER ()
----
error 0A000
