CREATE TABLE live_shops (shop int PRIMARY KEY, city text)
----
done CREATE

CREATE TABLE live_tags (shop int, tag text)
----
done CREATE

CREATE TABLE live_sales (id int, shop int, day date, price numeric(8,2), weight float8, wait interval, note text, paid boolean)
----
done CREATE

INSERT INTO live_shops VALUES (0, 'Oslo'), (1, 'Lyon'), (2, 'Lyon'), (3, NULL), (9, 'Bern')
----
done INSERT 5

INSERT INTO live_tags VALUES (0, 'new'), (0, 'new'), (1, 'new'), (1, 'big'), (NULL, 'none')
----
done INSERT 5

-- A view of an empty table.
CREATE MATERIALIZED VIEW live_days WITH (refresh = 'always') AS
SELECT shop, day, count(*) AS n, sum(price) AS total, avg(price)::numeric(9,4) AS mean, stddev(id)::numeric(9,4) AS spread, min(note), bool_and(paid),
  sum(wait) AS waited, count(*) FILTER (WHERE paid) AS paid
FROM live_sales GROUP BY 1, 2 HAVING count(*) > 1
----
done SELECT 0

CREATE MATERIALIZED VIEW live_cities WITH (refresh = 'always') AS
SELECT city, sum(weight) FROM live_sales JOIN live_shops USING (shop) GROUP BY 1
----
done SELECT 0

CREATE MATERIALIZED VIEW live_dear WITH (refresh = 'always') AS SELECT id, upper(note) AS loud FROM live_sales WHERE price > 47
----
done SELECT 0

REFRESH MATERIALIZED VIEW live_days
----
done REFRESH

SELECT count(*), sum(price), min(note) FROM live_sales
----
count:bigint | sum:numeric | min:text
0 | NULL | NULL

INSERT INTO live_sales SELECT n, n % 4, date '2024-01-30' + n % 3, n % 97 / 2.0, n % 8 / 4.0, n % 5 * interval '1 hour', 'n' || n % 11, n % 13 > 0 FROM generate_series(1, 200) n
----
done INSERT 200

REFRESH MATERIALIZED VIEW live_days
----
done REFRESH

REFRESH MATERIALIZED VIEW live_cities
----
done REFRESH

REFRESH MATERIALIZED VIEW live_dear
----
done REFRESH

TABLE live_days
---- unordered
shop:integer | day:date | n:bigint | total:numeric | mean:numeric | spread:numeric | min:text | bool_and:boolean | waited:interval | paid:bigint
0 | 2024-01-30 | 16 | 428.00 | 26.7500 | 57.1314 | n0 | f | 32:00:00 | 15
0 | 2024-01-31 | 17 | 365.00 | 21.4706 | 60.5970 | n0 | f | 35:00:00 | 16
0 | 2024-02-01 | 17 | 399.00 | 23.4706 | 60.5970 | n0 | f | 33:00:00 | 16
1 | 2024-01-30 | 16 | 404.00 | 25.2500 | 57.1314 | n0 | f | 34:00:00 | 15
1 | 2024-01-31 | 17 | 388.00 | 22.8235 | 60.5970 | n0 | f | 34:00:00 | 15
1 | 2024-02-01 | 17 | 373.50 | 21.9706 | 60.5970 | n0 | f | 32:00:00 | 16
2 | 2024-01-30 | 17 | 382.00 | 22.4706 | 60.5970 | n0 | f | 34:00:00 | 16
2 | 2024-01-31 | 16 | 412.00 | 25.7500 | 57.1314 | n0 | f | 30:00:00 | 15
2 | 2024-02-01 | 17 | 348.00 | 20.4706 | 60.5970 | n0 | f | 36:00:00 | 15
3 | 2024-01-30 | 17 | 356.50 | 20.9706 | 60.5970 | n0 | f | 33:00:00 | 15
3 | 2024-01-31 | 17 | 390.50 | 22.9706 | 60.5970 | n0 | f | 36:00:00 | 16
3 | 2024-02-01 | 16 | 420.00 | 26.2500 | 57.1314 | n0 | f | 31:00:00 | 15

TABLE live_cities
---- unordered
city:text | sum:double
Lyon | 87.5
NULL | 62.5
Oslo | 25

-- Groups that HAVING drops from the view are still counted.
SELECT date_trunc('month', day::timestamp), count(*), count(DISTINCT shop), avg(price)::numeric(9,4) FROM live_sales WHERE shop <> 1 GROUP BY 1
---- unordered
date_trunc:timestamp | count:bigint | count:bigint | avg:numeric
2024-01-01 00:00:00 | 100 | 3 | 23.3400
2024-02-01 00:00:00 | 50 | 3 | 23.3400

SELECT shop, day, grouping(shop, day), sum(wait) FROM live_sales WHERE day > '2024-01-31' GROUP BY CUBE (1, 2)
---- unordered
shop:integer | day:date | grouping:integer | sum:interval
0 | 2024-02-01 | 0 | 33:00:00
0 | NULL | 1 | 33:00:00
1 | 2024-02-01 | 0 | 32:00:00
1 | NULL | 1 | 32:00:00
2 | 2024-02-01 | 0 | 36:00:00
2 | NULL | 1 | 36:00:00
3 | 2024-02-01 | 0 | 31:00:00
3 | NULL | 1 | 31:00:00
NULL | 2024-02-01 | 2 | 132:00:00
NULL | NULL | 3 | 132:00:00

-- No group passes.
SELECT count(*), sum(price) FROM live_sales WHERE shop > 100
----
count:bigint | sum:numeric
0 | NULL

-- A filter on what is not a group.
SELECT count(*), sum(price) FROM live_sales WHERE id > 100
----
count:bigint | sum:numeric
100 | 2335.50

SELECT upper(note) FROM live_sales WHERE price > 47 AND id % 2 = 1
---- unordered
upper:text
N6
N7

-- A table that the view lacks repeats some groups and drops others.
SELECT tag, count(*), sum(price), count(DISTINCT day), max(tag) FROM live_sales JOIN live_tags USING (shop) GROUP BY 1
---- unordered
tag:text | count:bigint | sum:numeric | count:bigint | max:text
big | 50 | 1165.50 | 3 | big
new | 150 | 3549.50 | 3 | new

SELECT tag, city, count(*) FROM live_sales s LEFT JOIN live_tags t ON t.shop = s.shop AND tag <> 'big' LEFT JOIN live_shops p ON p.shop = t.shop GROUP BY 1, 2
---- unordered
tag:text | city:text | count:bigint
NULL | NULL | 100
new | Lyon | 50
new | Oslo | 100

-- A constant on the side that may be missing.
SELECT one, count(*) FROM live_sales LEFT JOIN (SELECT shop, 1 AS one FROM live_tags) t USING (shop) GROUP BY 1
---- unordered
one:integer | count:bigint
1 | 200
NULL | 100

SELECT day, count(*) FROM live_sales LEFT JOIN live_tags USING (shop) WHERE tag IS NULL GROUP BY 1
---- unordered
day:date | count:bigint
2024-01-30 | 34
2024-01-31 | 33
2024-02-01 | 33

-- The view's table is the one that may be missing.
SELECT city, count(*), sum(weight) FROM live_shops LEFT JOIN live_sales USING (shop) GROUP BY 1
---- unordered
city:text | count:bigint | sum:double
Bern | 1 | NULL
Lyon | 100 | 87.5
NULL | 50 | 62.5
Oslo | 50 | 25

-- The other table's column is counted.
SELECT day, count(tag) FROM live_sales LEFT JOIN live_tags USING (shop) GROUP BY 1
---- unordered
day:date | count:bigint
2024-01-30 | 64
2024-01-31 | 68
2024-02-01 | 68

-- Every sale has its shop, so the inner join of the view gives the left join's rows.
SELECT city, count(*), sum(weight) FROM live_sales LEFT JOIN live_shops USING (shop) GROUP BY ROLLUP (1)
---- unordered
city:text | count:bigint | sum:double
Lyon | 100 | 87.5
NULL | 200 | 175
NULL | 50 | 62.5
Oslo | 50 | 25

SELECT city, sum(weight) FROM live_sales s LEFT JOIN live_shops p ON p.shop = s.shop AND city <> 'Oslo' GROUP BY 1
---- unordered
city:text | sum:double
Lyon | 87.5
NULL | 87.5

-- Now some have none.
INSERT INTO live_sales (id, shop, weight) VALUES (201, 7, 100), (202, NULL, 1000)
----
done INSERT 2

SELECT city, count(*), sum(weight) FROM live_sales LEFT JOIN live_shops USING (shop) GROUP BY ROLLUP (1)
---- unordered
city:text | count:bigint | sum:double
Lyon | 100 | 87.5
NULL | 202 | 1275
NULL | 52 | 1162.5
Oslo | 50 | 25

REFRESH MATERIALIZED VIEW live_cities
----
done REFRESH

SELECT city, count(*), sum(weight) FROM live_sales LEFT JOIN live_shops USING (shop) GROUP BY ROLLUP (1)
---- unordered
city:text | count:bigint | sum:double
Lyon | 100 | 87.5
NULL | 202 | 1275
NULL | 52 | 1162.5
Oslo | 50 | 25

-- Own writes count at once.
BEGIN
----
done BEGIN

DELETE FROM live_sales WHERE id % 3 = 0
----
done DELETE 67

SELECT shop, count(*), sum(price), min(note), max(day) FROM live_sales GROUP BY 1
---- unordered
shop:integer | count:bigint | sum:numeric | min:text | max:date
0 | 34 | 764.00 | n0 | 2024-02-01
1 | 34 | 761.50 | n0 | 2024-02-01
2 | 33 | 760.00 | n0 | 2024-02-01
3 | 33 | 810.50 | n0 | 2024-02-01
NULL | 1 | NULL | NULL | NULL

SAVEPOINT kept
----
done SAVEPOINT

UPDATE live_shops SET city = 'Nice' WHERE shop = 2
----
done UPDATE 1

SELECT city, count(*), sum(price) FROM live_sales LEFT JOIN live_shops USING (shop) GROUP BY 1
---- unordered
city:text | count:bigint | sum:numeric
Lyon | 34 | 761.50
NULL | 34 | 810.50
Nice | 33 | 760.00
Oslo | 34 | 764.00

SELECT city, count(*), sum(weight) FROM live_sales LEFT JOIN live_shops USING (shop) GROUP BY ROLLUP (1)
---- unordered
city:text | count:bigint | sum:double
Lyon | 34 | 25.5
NULL | 135 | 1116.75
NULL | 34 | 1041.75
Nice | 33 | 32.5
Oslo | 34 | 17

TRUNCATE live_sales
----
done TRUNCATE

SELECT shop, count(*), sum(price), min(note), max(day) FROM live_sales GROUP BY 1
---- unordered
shop:integer | count:bigint | sum:numeric | min:text | max:date

ROLLBACK TO kept
----
done ROLLBACK

SELECT city, count(*), sum(weight) FROM live_sales LEFT JOIN live_shops USING (shop) GROUP BY ROLLUP (1)
---- unordered
city:text | count:bigint | sum:double
Lyon | 67 | 58
NULL | 135 | 1116.75
NULL | 34 | 1041.75
Oslo | 34 | 17

COMMIT
----
done COMMIT

REFRESH MATERIALIZED VIEW live_days
----
done REFRESH

-- Two columns change places.
ALTER TABLE live_sales RENAME id TO old_id
----
done ALTER

ALTER TABLE live_sales RENAME shop TO id
----
done ALTER

ALTER TABLE live_sales RENAME old_id TO shop
----
done ALTER

SELECT id, count(*) FROM live_sales GROUP BY 1
---- unordered
id:integer | count:bigint
0 | 34
1 | 34
2 | 33
3 | 33
NULL | 1

SELECT count(DISTINCT shop), count(*) FROM live_sales
----
count:bigint | count:bigint
135 | 135

ALTER TABLE live_sales DROP price
----
error 2BP01

DROP TABLE live_sales, live_shops, live_tags CASCADE
----
done DROP
