SELECT (1, 'Anvil') = (SELECT product_id, title FROM products WHERE product_id = 1), (1, 2) < (SELECT id, id FROM nothing)

SELECT count(*) FROM lines WHERE (order_id, line_no) >= ALL (SELECT order_id, line_no FROM lines WHERE order_id < 290)

SELECT 1 = ANY (SELECT id FROM nothing), NULL = ALL (SELECT id FROM nothing), '1' IN (SELECT product_id FROM products), 'Anvil' LIKE ANY (SELECT title FROM products)

SELECT ARRAY(SELECT title FROM products WHERE product_id < 4 ORDER BY product_id DESC), ARRAY(SELECT id FROM nothing)

SELECT customer_id FROM customers c WHERE EXISTS (SELECT FROM orders o WHERE o.customer_id = c.customer_id AND EXISTS (SELECT FROM lines l WHERE l.order_id = o.order_id AND l.qty = c.tier * 4)) ORDER BY 1

SELECT count(*) FROM customers WHERE customer_id IN (SELECT customer_id FROM products)

SELECT customer_id, (SELECT count(*) FROM (SELECT customer_id FROM orders UNION ALL SELECT c.referrer_id) u WHERE u.customer_id = c.tier) FROM customers c WHERE customer_id < 9 ORDER BY 1

SELECT customer_id FROM customers c ORDER BY (SELECT count(*) FROM orders o WHERE o.customer_id = c.customer_id) DESC, 1 LIMIT 3

SELECT tier, count(*) IN (SELECT qty FROM lines) FROM customers GROUP BY tier ORDER BY 1

SELECT count(*) FROM customers c WHERE tier = 1 OR NOT EXISTS (SELECT FROM visits v WHERE v.customer_id = c.customer_id)

SELECT CASE WHEN customer_id < 0 THEN (SELECT order_id FROM orders WHERE priority = tier) END FROM customers WHERE customer_id < 3

VALUES ((SELECT max(qty) FROM lines)), ((SELECT min(qty) FROM lines)) ORDER BY 1

SELECT (SELECT product_id FROM products)

SELECT (SELECT order_id FROM orders o WHERE o.customer_id = c.customer_id) FROM customers c

SELECT (SELECT 1, 2)

SELECT 1 IN (SELECT 1, 2)

SELECT (1, 2) IN (SELECT 1)

SELECT 1 IN (SELECT true)
