SELECT -product_id AS product_id FROM products ORDER BY product_id LIMIT 2

SELECT -product_id AS product_id FROM products ORDER BY product_id + 0 LIMIT 2

SELECT title FROM products ORDER BY price USING > NULLS LAST, 1, title DESC LIMIT 3

SELECT product_id, product_id FROM products ORDER BY product_id DESC FETCH FIRST ROW ONLY

SELECT product_id FROM products ORDER BY 1 LIMIT ALL OFFSET 23

SELECT product_id FROM products ORDER BY 1 DESC LIMIT NULL OFFSET 11 * 2

SELECT product_id FROM products ORDER BY 1 LIMIT 1.5

SELECT product_id FROM products LIMIT 0

SELECT product_id FROM products ORDER BY 1 DESC LIMIT (SELECT max(tier) FROM customers) OFFSET (SELECT 1)

SELECT customer_id, ARRAY(SELECT product_id FROM products ORDER BY 1 LIMIT tier) FROM customers WHERE customer_id < 9 ORDER BY 1

SELECT tier FROM customers ORDER BY tier OFFSET 2 FETCH FIRST 1 ROW WITH TIES

SELECT tier FROM customers ORDER BY tier OFFSET 2 FETCH FIRST 0 ROWS WITH TIES

SELECT DISTINCT tier + 1 FROM customers ORDER BY tier + 1 DESC

SELECT DISTINCT ON (tier, active) name FROM customers ORDER BY active, tier DESC, customer_id

SELECT DISTINCT ON (1) tier % 2, customer_id FROM customers ORDER BY 1, 2 DESC

SELECT DISTINCT ON (tier) tier FROM customers
---- unordered

SELECT * FROM (SELECT product_id FROM products ORDER BY price DESC NULLS LAST, product_id LIMIT 3) s

VALUES (2, 'b'), (1.5, NULL), (NULL, 'a') ORDER BY column1 * -1 LIMIT 2

SELECT 1 AS a, 2 AS a ORDER BY a

SELECT 1 ORDER BY 0

SELECT 1 ORDER BY NULL

SELECT '{}'::json ORDER BY 1

SELECT DISTINCT '{}'::json

SELECT DISTINCT tier FROM customers ORDER BY name

SELECT DISTINCT ON (tier) name FROM customers ORDER BY name, tier

SELECT 1 LIMIT -1

SELECT 1 OFFSET -1

SELECT 1 LIMIT (SELECT -1)

SELECT 1 LIMIT true

SELECT 1 FROM customers LIMIT tier

SELECT 1 FROM customers LIMIT count(*)

VALUES (1), (1, 2)

VALUES (1), (true)
