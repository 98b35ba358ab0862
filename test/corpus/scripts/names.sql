SELECT 1, 'a', NULL, true, 1.50, 1e3, 3000000000, -2147483648, 1 + 1 AS "Sum"

SELECT 1::int, 'a'::varchar(3), date '2024-01-01', 2::float, upper('a')::text, (1 + 1)::bigint, int8(3), text(4)

SELECT CASE WHEN true THEN 1 END, CASE WHEN true THEN 1 ELSE abs(2) END, coalesce(1), nullif(1, 2), greatest(1, 2), ARRAY[1], (ARRAY[1])[1]

SELECT EXISTS (SELECT), (SELECT 1 AS inner_name), (SELECT * FROM (VALUES (2)) v(starred)), ARRAY(SELECT 1), 1 IN (SELECT 1)

SELECT trim(' a'), extract(year FROM date '2024-01-01'), substring('abc' FROM 2), position('b' IN 'abc'), pg_catalog.length('a')

SELECT * FROM products p(id, label) WHERE id = 1

SELECT p.*, p.title, p.title FROM products p WHERE product_id = 2

SELECT products.title AS "tiTle", "products"."price" FROM PRODUCTS WHERE Product_Id = 3

SELECT * FROM (SELECT 1 AS a, 2 AS a) s

SELECT a FROM (SELECT 1 AS a, 2 AS a) s

SELECT count(*) FROM (SELECT FROM products) s

SELECT count(*) FROM (SELECT FROM products UNION SELECT FROM orders) s

TABLE nothing

SELECT missing FROM products

SELECT p.missing FROM products p

SELECT products.title FROM products p

SELECT q.* FROM products p

SELECT * FROM missing

SELECT customer_id FROM customers, orders

SELECT 1 FROM products, products

SELECT 1 FROM products p JOIN orders p ON true

SELECT * FROM (SELECT 1) s(a, b)

SELECT *

SELECT a.b.c.d.e FROM products

SELECT 1 AS x, x + 1

SELECT 1 AS x WHERE x = 1

SELECT 1 FROM products WHERE product_id

SELECT NOT 1

SELECT 1::missing

SELECT missing(1)

SELECT 1::int(3)

SELECT 'a'::varchar(0)

SELECT DEFAULT

SELECT 1 FROM

SELECT 'unclosed
