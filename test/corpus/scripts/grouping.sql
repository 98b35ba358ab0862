SELECT tier % 2, count(*) FROM customers GROUP BY 1 ORDER BY 1

SELECT (customers.tier + 1) * 2 AS twice, count(*) FROM customers GROUP BY tier + 1 ORDER BY twice

SELECT tier % 2 AS tier, count(*) FROM customers GROUP BY tier ORDER BY tier, 2

SELECT tier, active, count(*) FROM customers GROUP BY (tier, active), tier ORDER BY 1, 2

SELECT count(*) FROM customers GROUP BY tier ORDER BY max(credit), tier

SELECT 'all' AS label, count(*) FROM customers GROUP BY ROLLUP (1) ORDER BY 1

SELECT 1 FROM nothing HAVING true

SELECT 1 FROM customers GROUP BY ()

SELECT 1 FROM customers ORDER BY count(*)

SELECT 1 FROM nothing GROUP BY GROUPING SETS ((), ())

SELECT tier, grouping(tier), sum(tier) FROM customers GROUP BY tier ORDER BY 1

SELECT tier, sum(tier), count(DISTINCT tier), grouping(tier) FROM customers GROUP BY ROLLUP (tier) ORDER BY 4, 1

SELECT tier, active, grouping(active, tier), count(*) FROM customers GROUP BY tier, CUBE (active, tier) ORDER BY 1, 2, 3

SELECT tier, active, count(*) FROM customers GROUP BY DISTINCT ROLLUP (tier), ROLLUP ((tier, active)) ORDER BY 1, 2, 3

SELECT tier, region, count(*) FROM customers GROUP BY GROUPING SETS (ROLLUP (tier), region) HAVING tier IS NULL AND grouping(region) = 1 ORDER BY 1, 2, 3

SELECT tier, (SELECT count(*) FROM orders WHERE priority = tier) FROM customers GROUP BY ROLLUP (tier) ORDER BY 1, 2

SELECT (SELECT max(price) FROM products WHERE product_id = tier), count(*) FROM customers GROUP BY (SELECT max(price) FROM products WHERE product_id = tier) ORDER BY 1

SELECT (SELECT max(tier)) FROM customers

SELECT tier FROM customers c GROUP BY tier HAVING EXISTS (SELECT FROM orders WHERE order_id = count(c.customer_id) AND rush) ORDER BY 1

SELECT sum((SELECT count(*) FROM visits v WHERE v.customer_id = c.customer_id)), count(*) FILTER (WHERE customer_id IN (SELECT customer_id FROM orders)) FROM customers c

SELECT string_agg(title, ',' ORDER BY price DESC NULLS LAST, product_id), array_agg(DISTINCT category ORDER BY category DESC) FROM products WHERE product_id < 7

SELECT count(DISTINCT r) > 800 FROM (SELECT random() AS r FROM lines) s

SELECT name FROM customers GROUP BY tier

SELECT name, count(*) FROM customers

SELECT tier FROM customers GROUP BY tier + 1

SELECT * FROM customers GROUP BY customer_id

SELECT 1 FROM customers GROUP BY tier HAVING active

SELECT 1 FROM customers GROUP BY tier ORDER BY name

SELECT (SELECT name) FROM customers GROUP BY tier

SELECT count(*) FROM customers GROUP BY 1

SELECT 1 FROM customers GROUP BY max(tier)

SELECT 1 FROM customers GROUP BY 2

SELECT 1 FROM customers GROUP BY 'a'

SELECT 1 FROM customers WHERE count(*) > 0

SELECT 1 FROM customers c WHERE EXISTS (SELECT max(c.tier))

SELECT max(count(*)) FROM customers

SELECT count(*) FILTER (WHERE count(*) > 0) FROM customers

SELECT grouping(name) FROM customers GROUP BY tier

SELECT string_agg(DISTINCT name, ',' ORDER BY tier) FROM customers

SELECT abs(DISTINCT tier) FROM customers

SELECT abs(tier) FILTER (WHERE true) FROM customers

SELECT count() FROM customers

SELECT sum(*) FROM customers

SELECT percentile_cont(0.5) FROM customers

SELECT percentile_cont(tier) WITHIN GROUP (ORDER BY tier) FROM customers

SELECT 1 FROM (SELECT '{}'::json AS j) s GROUP BY j

SELECT 1 FROM customers GROUP BY CUBE (tier, tier, tier, tier, tier, tier, tier, tier, tier, tier, tier, tier, tier)
