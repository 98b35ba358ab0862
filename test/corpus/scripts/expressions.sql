SELECT 2 BETWEEN 1 AND 3, 2 BETWEEN 3 AND 1, 2 BETWEEN SYMMETRIC 3 AND 1, 2 NOT BETWEEN 3 AND NULL, 2 NOT BETWEEN SYMMETRIC 3 AND NULL

SELECT v, v IS TRUE, v IS NOT TRUE, v IS FALSE, v IS NOT FALSE, v IS UNKNOWN, v IS NOT UNKNOWN FROM (VALUES (true), (false), (NULL)) s(v) ORDER BY v

SELECT NULL IS NULL, 'a' IS NOT NULL, NULL IS DISTINCT FROM NULL, '{}'::json IS DISTINCT FROM NULL, 't' AND NULL

SELECT (1, 2) = (1, 2), (1, NULL) = (1, 2), (1, NULL) = (2, 2), (1, NULL) <> (2, 2), (1, 2) < (1, 3), (1, NULL) < (2, 0), (1, NULL) <= (1, 0), ROW(1) >= ROW(1)

SELECT (1, NULL) IS NULL, (NULL, NULL) IS NULL, (1, NULL) IS NOT NULL, (1, NULL) IS DISTINCT FROM (1, NULL), (1, 2) IN ((0, 0), (1, 2)), (1, 2) NOT IN ((1, NULL)), (2, 1) BETWEEN (1, 5) AND (2, 1)

SELECT order_id, line_no FROM lines WHERE (order_id, line_no) > (57, 1) ORDER BY 1, 2 LIMIT 4

SELECT count(*) FROM products a, products b WHERE ROW(a.*) IS NOT DISTINCT FROM ROW(b.*)

SELECT (1, 2) = (1, 2, 3)

SELECT CASE tier + 1 WHEN 2 THEN 'low' WHEN 3 THEN 'middle' ELSE 'other' END AS band, count(*) FROM customers GROUP BY band ORDER BY band

SELECT CASE (SELECT max(qty) FROM lines) WHEN 1 THEN 'one' WHEN 12 THEN 'twelve' END

SELECT count(CASE floor(random() * 2) WHEN 0 THEN 'heads' WHEN 1 THEN 'tails' END) FROM lines

SELECT count(*) FROM lines WHERE floor(random() * 2) IN (SELECT qty - 1 FROM lines)

SELECT CASE WHEN 1 THEN 2 END

SELECT CASE WHEN true THEN 1 ELSE date '2024-01-01' END

SELECT interval '90' day, interval '1.5' hour, interval '1 day 2:03:04' hour, interval '1-2' year to month, interval '18 months' year, interval '-3' month, interval '1 2:03:04' day to minute, interval '2.5' second

SELECT ARRAY[]::int[], ARRAY['1', 2]::bigint[], (ARRAY[5, 6, 7])[2:], (ARRAY[5, 6, 7])[:2], (ARRAY[5, 6])[1.6], 1 = ANY ('{1,2}'), 1 <> ALL (ARRAY[2, NULL])

SELECT ARRAY[]

SELECT (ARRAY[1])[true]

SELECT 'a' COLLATE "C" < 'B' COLLATE "C", 'abc' SIMILAR TO 'a%', 'a%' LIKE 'a!%' ESCAPE '!', 'A' NOT ILIKE 'a', 1 OPERATOR(pg_catalog.+) 2

SELECT 1 COLLATE "C"

SELECT E'a\tb', U&'\00e9', $x$it's$x$, 'é😀'

SELECT current_timestamp(0) = date_trunc('second', current_timestamp + interval '0.5 seconds'), current_date = localtimestamp::date

SELECT title FROM products WHERE product_id = $1 AND price > $2 AND $3
---- ["3", "1.5", "true"]

SELECT $1::int + 1, $2::text, $3::date
---- ["41", "it's", null]

SELECT product_id FROM products WHERE product_id = ANY ($1) ORDER BY 1 LIMIT $2 OFFSET $3
---- ["{1,2,3,4}", "2", "1"]

SELECT product_id % $1 AS bucket, count(*) FROM products GROUP BY product_id % $1 ORDER BY 1
---- ["2"]

SELECT $1::int
---- ["one"]

SELECT $1
