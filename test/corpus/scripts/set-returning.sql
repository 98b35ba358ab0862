SELECT generate_series(1, 3)

SELECT * FROM generate_series(1, 2)

SELECT g, g.g FROM generate_series(5, 1, -2) g

SELECT * FROM unnest(ARRAY['a', 'b']) WITH ORDINALITY AS u(letter)

SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) WITH ORDINALITY

SELECT * FROM ROWS FROM (generate_series(1, 2), generate_series(7, 9)) r(a, b)

SELECT * FROM upper('a') WITH ORDINALITY, coalesce(NULL, 2) two

SELECT generate_series(1, 3) AS a, generate_series(1, 2) * 10 AS b

SELECT generate_series(1, generate_series(1, 3)) ORDER BY 1 DESC LIMIT 4

SELECT customer_id, generate_series(1, tier) AS n FROM customers WHERE customer_id < 9 ORDER BY 1, 2

SELECT generate_series(1, tier) AS n, count(*) FROM customers GROUP BY n ORDER BY n

SELECT tier, generate_series(count(*), count(*) + 1), rank() OVER (ORDER BY tier) FROM customers GROUP BY tier ORDER BY 1, 2

SELECT sum(n) FROM generate_series(1, (SELECT max(qty) FROM lines)) n

SELECT customer_id, n, place FROM customers LEFT JOIN generate_series(2, tier) WITH ORDINALITY g(n, place) ON true WHERE customer_id < 9 ORDER BY 1, 2

SELECT 1 WHERE generate_series(1, 2) = 1

SELECT sum(generate_series(1, 2))

SELECT CASE WHEN true THEN generate_series(1, 2) END

SELECT * FROM abs(generate_series(1, 2))

SELECT * FROM count(*)
