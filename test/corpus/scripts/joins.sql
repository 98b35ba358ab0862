SELECT * FROM products JOIN lines USING (product_id) WHERE order_id = 57 ORDER BY line_no

SELECT * FROM (VALUES (1, 'a'), (2, 'b')) l(k, x) NATURAL FULL JOIN (VALUES ('c', 2::bigint), ('d', 3)) r(y, k) ORDER BY k

SELECT k, l.k, r.k FROM (VALUES (1), (2)) l(k) RIGHT JOIN (VALUES (2::bigint), (3)) r(k) USING (k) ORDER BY 1

SELECT * FROM (VALUES (1)) l(a) NATURAL JOIN (VALUES (2)) r(b)

SELECT customer_id, count(order_id) FROM customers LEFT JOIN orders USING (customer_id) WHERE customer_id < 5 GROUP BY customer_id ORDER BY 1

SELECT c.customer_id, count(*) FROM customers c JOIN visits USING (customer_id) WHERE customer_id < 9 GROUP BY customer_id ORDER BY 1

SELECT j.id, j.qty FROM (products JOIN lines USING (product_id)) j(id) WHERE j.order_id = 57 ORDER BY 1, 2

SELECT u.*, p.title FROM products p JOIN lines USING (product_id) AS u WHERE order_id = 57 ORDER BY 1

SELECT count(*), count(k) FROM (SELECT 1 AS k) z RIGHT JOIN (customers FULL JOIN visits USING (customer_id)) ON k = customer_id

SELECT count(*), count(one), count(fallback) FROM customers c LEFT JOIN (SELECT customer_id, 1 AS one, coalesce(page, '') AS fallback FROM visits) v USING (customer_id)

SELECT c.customer_id, s.doubled, t.n FROM customers c, LATERAL (SELECT c.tier * 2 AS doubled) s, LATERAL (SELECT count(*) AS n FROM orders WHERE priority = s.doubled) t WHERE c.customer_id < 9 ORDER BY 1

SELECT c.customer_id, count(s.n) FROM customers c, products p LEFT JOIN LATERAL (SELECT c.tier AS n WHERE p.product_id < c.customer_id) s ON true WHERE c.customer_id < 9 GROUP BY 1 ORDER BY 1

SELECT product_id, v.* FROM products, LATERAL (VALUES ('price', price), ('double', price * 2)) v(what, amount) WHERE product_id < 3 ORDER BY 1, 2

SELECT count(*), count(o.order_id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.customer_id AND EXISTS (SELECT FROM lines l WHERE l.order_id = o.order_id AND l.qty = c.tier)

SELECT p.title FROM (products p JOIN lines USING (product_id)) j

SELECT 1 FROM products p, orders JOIN lines l ON l.product_id = p.product_id

SELECT 1 FROM products p, (SELECT p.price) s

SELECT 1 FROM products p RIGHT JOIN LATERAL (SELECT p.price) s ON true

SELECT 1 FROM products JOIN orders USING (product_id)

SELECT 1 FROM products JOIN lines USING (product_id, product_id)

SELECT 1 FROM (customers CROSS JOIN visits) JOIN orders USING (customer_id)

SELECT 1 FROM products JOIN lines ON 1

SELECT 1 FROM products JOIN lines ON count(*) > 0

SELECT 1 FROM products p, LATERAL (SELECT max(p.price)) s
