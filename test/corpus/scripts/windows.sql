SELECT product_id, sum(price) OVER w, rank() OVER (w ROWS 1 PRECEDING), count(*) OVER (p ORDER BY product_id DESC), count(*) OVER p FROM products WHERE product_id < 7 WINDOW p AS (PARTITION BY in_stock), w AS (p ORDER BY product_id) ORDER BY 1

SELECT n, sum(n) OVER (ORDER BY n GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE GROUP), sum(n) OVER (ORDER BY n RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE TIES), count(*) OVER (ORDER BY n DESC RANGE 1 + 1 PRECEDING EXCLUDE CURRENT ROW) FROM (VALUES (1), (2), (2), (4), (NULL)) s(n) ORDER BY 1

SELECT product_id, count(*) OVER (ORDER BY launched RANGE '60 days' PRECEDING), count(*) OVER (ORDER BY price RANGE BETWEEN 2.505 PRECEDING AND 3 FOLLOWING), count(*) OVER (ORDER BY weight RANGE 1 PRECEDING) FROM products ORDER BY 1 LIMIT 8

SELECT product_id, count(*) FILTER (WHERE in_stock) OVER (ORDER BY product_id), lag(title, 2, 'none') OVER (ORDER BY -product_id) FROM products ORDER BY 1 DESC LIMIT 4

SELECT tier, sum(count(*)) OVER (ORDER BY grouping(tier), tier) FROM customers GROUP BY ROLLUP (tier) HAVING count(*) > 1 ORDER BY 2

SELECT DISTINCT dense_rank() OVER (ORDER BY tier) FROM customers ORDER BY dense_rank() OVER (ORDER BY tier) DESC

SELECT product_id FROM products ORDER BY row_number() OVER (ORDER BY (SELECT count(*) FROM lines l WHERE l.product_id = products.product_id), product_id) LIMIT 3

SELECT rank() FROM products

SELECT abs(1) OVER ()

SELECT 1 FROM products WHERE rank() OVER () = 1

SELECT 1 FROM products HAVING rank() OVER () = 1

SELECT rank() OVER () FROM products GROUP BY 1

SELECT sum(rank() OVER ()) FROM products

SELECT sum(rank() OVER ()) OVER () FROM products

SELECT rank() OVER (ORDER BY rank() OVER ()) FROM products

SELECT sum(price) OVER () FROM products GROUP BY title

SELECT rank() OVER w FROM products

SELECT 1 WINDOW w AS (), w AS ()

SELECT rank() OVER (w PARTITION BY 1) WINDOW w AS ()

SELECT rank() OVER (w ORDER BY 1) WINDOW w AS (ORDER BY 1)

SELECT rank() OVER (w) WINDOW w AS (ROWS 1 PRECEDING)

SELECT count(*) OVER (ROWS UNBOUNDED FOLLOWING)

SELECT count(*) OVER (GROUPS 1 PRECEDING)

SELECT count(*) OVER (RANGE 1 PRECEDING)

SELECT count(*) OVER (ORDER BY title RANGE 1 PRECEDING) FROM products

SELECT count(*) OVER (ROWS -1 PRECEDING)

SELECT count(*) OVER (ROWS NULL PRECEDING)

SELECT count(*) OVER (ROWS product_id PRECEDING) FROM products

SELECT count(DISTINCT 1) OVER ()
