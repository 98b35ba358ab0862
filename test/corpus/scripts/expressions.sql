SELECT 2 BETWEEN 1 AND 3, 2 BETWEEN 3 AND 1, 2 BETWEEN SYMMETRIC 3 AND 1, 2 NOT BETWEEN 3 AND NULL, 2 NOT BETWEEN SYMMETRIC 3 AND NULL
----
?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
t | f | t | t | NULL

SELECT v, v IS TRUE, v IS NOT TRUE, v IS FALSE, v IS NOT FALSE, v IS UNKNOWN, v IS NOT UNKNOWN FROM (VALUES (true), (false), (NULL)) s(v) ORDER BY v
----
v:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
f | f | t | t | f | f | t
t | t | f | f | t | f | t
NULL | f | t | f | t | t | f

SELECT NULL IS NULL, 'a' IS NOT NULL, NULL IS DISTINCT FROM NULL, '{}'::json IS DISTINCT FROM NULL, 't' AND NULL
----
?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
t | t | f | t | NULL

SELECT (1, 2) = (1, 2), (1, NULL) = (1, 2), (1, NULL) = (2, 2), (1, NULL) <> (2, 2), (1, 2) < (1, 3), (1, NULL) < (2, 0), (1, NULL) <= (1, 0), ROW(1) >= ROW(1)
----
?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
t | NULL | f | t | t | t | NULL | t

SELECT (1, NULL) IS NULL, (NULL, NULL) IS NULL, (1, NULL) IS NOT NULL, (1, NULL) IS DISTINCT FROM (1, NULL), (1, 2) IN ((0, 0), (1, 2)), (1, 2) NOT IN ((1, NULL)), (2, 1) BETWEEN (1, 5) AND (2, 1)
----
?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
f | t | f | f | t | NULL | t

SELECT order_id, line_no FROM lines WHERE (order_id, line_no) > (57, 1) ORDER BY 1, 2 LIMIT 4
----
order_id:bigint | line_no:integer
57 | 2
57 | 3
59 | 1
59 | 2

SELECT count(*) FROM products a, products b WHERE ROW(a.*) IS NOT DISTINCT FROM ROW(b.*)
----
count:bigint
25

SELECT (1, 2) = (1, 2, 3)
----
error 42601

SELECT CASE tier + 1 WHEN 2 THEN 'low' WHEN 3 THEN 'middle' ELSE 'other' END AS band, count(*) FROM customers GROUP BY band ORDER BY band
----
band:text | count:bigint
low | 18
middle | 9
other | 13

SELECT CASE (SELECT max(qty) FROM lines) WHEN 1 THEN 'one' WHEN 12 THEN 'twelve' END
----
case:text
twelve

SELECT count(CASE floor(random() * 2) WHEN 0 THEN 'heads' WHEN 1 THEN 'tails' END) FROM lines
----
count:bigint
900

SELECT count(*) FROM lines WHERE floor(random() * 2) IN (SELECT qty - 1 FROM lines)
----
count:bigint
900

SELECT CASE WHEN 1 THEN 2 END
----
error 42804

SELECT CASE WHEN true THEN 1 ELSE date '2024-01-01' END
----
error 42804

SELECT interval '90' day, interval '1.5' hour, interval '1 day 2:03:04' hour, interval '1-2' year to month, interval '18 months' year, interval '-3' month, interval '1 2:03:04' day to minute, interval '2.5' second
----
interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval
90 days | 01:00:00 | 1 day 02:00:00 | 1 year 2 mons | 1 year | -3 mons | 1 day 02:03:00 | 00:00:02.5

SELECT ARRAY[]::int[], ARRAY['1', 2]::bigint[], (ARRAY[5, 6, 7])[2:], (ARRAY[5, 6, 7])[:2], (ARRAY[5, 6])[1.6], 1 = ANY ('{1,2}'), 1 <> ALL (ARRAY[2, NULL])
----
array:integer[] | array:bigint[] | array:integer[] | array:integer[] | array:integer | ?column?:boolean | ?column?:boolean
{} | {1,2} | {6,7} | {5,6} | 6 | t | NULL

SELECT ARRAY[]
----
error 42P18

SELECT (ARRAY[1])[true]
----
error 42804

SELECT 'a' COLLATE "C" < 'B' COLLATE "C", 'abc' SIMILAR TO 'a%', 'a%' LIKE 'a!%' ESCAPE '!', 'A' NOT ILIKE 'a', 1 OPERATOR(pg_catalog.+) 2
----
?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:integer
f | t | t | f | 3

SELECT 1 COLLATE "C"
----
error 42804

SELECT E'a\tb', U&'\00e9', $x$it's$x$, 'é😀'
----
?column?:text | ?column?:text | ?column?:text | ?column?:text
a	b | é | it's | é😀

SELECT current_timestamp(0) = date_trunc('second', current_timestamp + interval '0.5 seconds'), current_date = localtimestamp::date
----
?column?:boolean | ?column?:boolean
t | t

SELECT title FROM products WHERE product_id = $1 AND price > $2 AND $3
---- ["3", "1.5", "true"]
title:varchar
Bolt 5%

SELECT $1::int + 1, $2::text, $3::date
---- ["41", "it's", null]
?column?:integer | text:text | date:date
42 | it's | NULL

SELECT product_id FROM products WHERE product_id = ANY ($1) ORDER BY 1 LIMIT $2 OFFSET $3
---- ["{1,2,3,4}", "2", "1"]
product_id:integer
2
3

SELECT product_id % $1 AS bucket, count(*) FROM products GROUP BY product_id % $1 ORDER BY 1
---- ["2"]
bucket:integer | count:bigint
0 | 12
1 | 12
NULL | 1

SELECT $1::int
---- ["one"]
error 22P02

SELECT $1
----
error 42P02

SELECT nullif(name, 'a') AS a, nullif(name::char(7), 'a') AS b, nullif(name::char(7), 'a'::text) AS c, nullif(name::text, 'a'::char) AS d, nullif(name, 'a'::char) AS e, nullif(name::char(7), region) AS f, nullif(tier::real, 1::float8) AS g FROM customers WHERE customer_id = 1
----
a:text | b:char | c:text | d:text | e:char | f:char | g:real
Acorn | "Acorn  " | Acorn | Acorn | Acorn | "Acorn  " | NULL

SELECT make_interval(1, days => 2, hours := 3)
----
make_interval:interval
1 year 2 days 03:00:00

SELECT make_interval(days => 2, 1)
----
error 42601

-- Case and classes beyond ASCII, wherever the rows are.
SELECT upper(s), s ILIKE 'é%', s ~ '^\w+$', upper(s COLLATE "C"), count(*) FROM (SELECT CASE WHEN tier > 1 THEN 'Éa' ELSE 'öß' END AS s FROM customers) t WHERE lower(s) <> 'x' GROUP BY s ORDER BY s
----
upper:text | ?column?:boolean | ?column?:boolean | upper:text | count:bigint
ÉA | t | t | ÉA | 15
Öß | f | t | öß | 25

SELECT x COLLATE "C", lower(x COLLATE "C") || '|' FROM (SELECT coalesce('É'::char(3), 'b'::char(2))) t(x)
----
x:char | ?column?:text
"É  " | "É\u007c"

-- Unlike `=`, IS DISTINCT FROM does not take a subquery's columns for a row.
SELECT (1, NULL) IS DISTINCT FROM (SELECT 1, NULL)
----
error 42601

SELECT (1, NULL::int) IS DISTINCT FROM (SELECT ROW(1, NULL::int))
----
?column?:boolean
f

SELECT set_config('a.b', 'c', false) FILTER (WHERE false)
----
error 42809

SELECT pg_encoding_to_char(0)::text, pg_encoding_to_char(42)::text, pg_char_to_encoding('latin-1'), pg_char_to_encoding(NULL), pg_relation_size('pg_class', NULL), pg_relation_is_updatable('pg_class', NULL)
----
pg_encoding_to_char:text | pg_encoding_to_char:text | pg_char_to_encoding:integer | pg_char_to_encoding:integer | pg_relation_size:bigint | pg_relation_is_updatable:integer
SQL_ASCII | "" | 8 | NULL | NULL | NULL
