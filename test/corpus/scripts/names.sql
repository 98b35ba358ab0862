SELECT 1, 'a', NULL, true, 1.50, 1e3, 3000000000, -2147483648, 1 + 1 AS "Sum"
----
?column?:integer | ?column?:text | ?column?:text | ?column?:boolean | ?column?:numeric | ?column?:numeric | ?column?:bigint | ?column?:integer | Sum:integer
1 | a | NULL | t | 1.50 | 1000 | 3000000000 | -2147483648 | 2

SELECT 1::int, 'a'::varchar(3), date '2024-01-01', 2::float, upper('a')::text, (1 + 1)::bigint, int8(3), text(4)
----
int4:integer | varchar:varchar | date:date | float8:double | upper:text | int8:bigint | int8:bigint | text:text
1 | a | 2024-01-01 | 2 | A | 2 | 3 | 4

SELECT CASE WHEN true THEN 1 END, CASE WHEN true THEN 1 ELSE abs(2) END, coalesce(1), nullif(1, 2), greatest(1, 2), ARRAY[1], (ARRAY[1])[1]
----
case:integer | abs:integer | coalesce:integer | nullif:integer | greatest:integer | array:integer[] | array:integer
1 | 1 | 1 | 1 | 2 | {1} | 1

SELECT EXISTS (SELECT), (SELECT 1 AS inner_name), (SELECT * FROM (VALUES (2)) v(starred)), ARRAY(SELECT 1), 1 IN (SELECT 1)
----
exists:boolean | inner_name:integer | starred:integer | array:integer[] | ?column?:boolean
t | 1 | 2 | {1} | t

SELECT trim(' a'), extract(year FROM date '2024-01-01'), substring('abc' FROM 2), position('b' IN 'abc'), pg_catalog.length('a')
----
btrim:text | extract:numeric | substring:text | position:integer | length:integer
a | 2024 | bc | 2 | 1

SELECT * FROM products p(id, label) WHERE id = 1
----
id:integer | label:varchar | category:varchar | price:numeric | weight:double | in_stock:boolean | launched:date
1 | Anvil | tools | 5.00 | 0 | t | 2024-02-04

SELECT p.*, p.title, p.title FROM products p WHERE product_id = 2
----
product_id:integer | title:varchar | category:varchar | price:numeric | weight:double | in_stock:boolean | launched:date | title:varchar | title:varchar
2 | anvil | tools | 2.50 | -0 | f | 2024-02-23 | anvil | anvil

SELECT products.title AS "tiTle", "products"."price" FROM PRODUCTS WHERE Product_Id = 3
----
tiTle:varchar | price:numeric
Bolt 5% | 12.50

SELECT * FROM (SELECT 1 AS a, 2 AS a) s
----
a:integer | a:integer
1 | 2

SELECT a FROM (SELECT 1 AS a, 2 AS a) s
----
error 42702

SELECT count(*) FROM (SELECT FROM products) s
----
count:bigint
25

SELECT count(*) FROM (SELECT FROM products UNION SELECT FROM orders) s
----
count:bigint
1

TABLE nothing
----
id:integer | label:varchar | amount:numeric | score:double | created:date

SELECT missing FROM products
----
error 42703

SELECT p.missing FROM products p
----
error 42703

SELECT products.title FROM products p
----
error 42P01

SELECT q.* FROM products p
----
error 42P01

SELECT * FROM missing
----
error 42P01

SELECT customer_id FROM customers, orders
----
error 42702

SELECT 1 FROM products, products
----
error 42712

SELECT 1 FROM products p JOIN orders p ON true
----
error 42712

SELECT * FROM (SELECT 1) s(a, b)
----
error 42P10

SELECT *
----
error 42601

SELECT a.b.c.d.e FROM products
----
error 42601

SELECT 1 AS x, x + 1
----
error 42703

SELECT 1 AS x WHERE x = 1
----
error 42703

SELECT 1 FROM products WHERE product_id
----
error 42804

SELECT NOT 1
----
error 42804

SELECT 1::missing
----
error 42704

SELECT missing(1)
----
error 42883

SELECT 1::int(3)
----
error 42601

SELECT 'a'::varchar(0)
----
error 22023

SELECT DEFAULT
----
error 42601

SELECT 1 FROM
----
error 42601

SELECT 'unclosed
----
error 42601
