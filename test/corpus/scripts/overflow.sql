CREATE TABLE extremes (id integer, s smallint, i integer, b bigint)
----
done CREATE

INSERT INTO extremes VALUES (1, 32767, 2147483647, 9223372036854775807), (2, -32768, -2147483648, -9223372036854775808), (3, 1, 2, 3)
----
done INSERT 3

-- A constant stays inside the sum.
SELECT sum(i + 1) FROM extremes
----
error 22003

SELECT id, sum(1 + b) FROM extremes GROUP BY id
----
error 22003

-- A constant stays on its side of the comparison.
SELECT id FROM extremes WHERE b + 1 > 0
----
error 22003

SELECT id FROM extremes WHERE i - 1 = 1
----
error 22003

SELECT id FROM extremes WHERE s * 2::smallint = 2::smallint
----
error 22003

SELECT id FROM extremes WHERE -i > 0
----
error 22003

SELECT i + 1 IN (3, 4) FROM extremes
----
error 22003

-- What fits is computed.
SELECT sum(s + 1), sum(i::bigint * 2), count(*) FILTER (WHERE s - 1 > 0) FROM extremes
----
sum:bigint | sum:numeric | count:bigint
3 | 2 | 1

CREATE TABLE five_digits AS SELECT n::numeric(5,0) AS d FROM (VALUES (1), (99999)) AS v(n)
----
done SELECT 2

-- A smallint has five digits, but does not hold every number of five.
SELECT d FROM five_digits WHERE d::smallint = 1::smallint
----
error 22003

DROP TABLE extremes, five_digits
----
done DROP

CREATE TABLE floats (id integer, kind text, d double precision, r real)
----
done CREATE

INSERT INTO floats VALUES (1, 'large', 1e308, 3e38), (2, 'large', 1e308, 3e38), (3, 'large', 1e308, 3e38), (4, 'large', 1e308, 3e38), (5, 'low', -1e308, -3e38), (6, 'low', -1e308, -3e38), (7, 'endless', 'Infinity', 'Infinity'), (8, 'endless', 1, 1), (9, 'both', 'Infinity', 'Infinity'), (10, 'both', '-Infinity', '-Infinity'), (11, 'wide', 1e200, 1), (12, 'wide', -1e200, 1), (13, 'zero', '-0', '-0'), (14, 'none', NULL, NULL)
----
done INSERT 14

-- Finite floats never add up to an infinity.
SELECT sum(d) FROM floats WHERE kind = 'large'
----
error 22003

SELECT sum(d) FROM floats WHERE kind = 'low'
----
error 22003

SELECT sum(r) FROM floats WHERE kind = 'large'
----
error 22003

SELECT kind, sum(d) FROM floats GROUP BY kind
----
error 22003

SELECT sum(DISTINCT d - id * 1e300) FROM floats WHERE kind = 'large'
----
error 22003

SELECT avg(d) FROM floats WHERE kind = 'large'
----
error 22003

SELECT avg(x) FROM (VALUES (1e308::float8), (1e308)) AS v(x)
----
error 22003

SELECT variance(d) FROM floats WHERE kind = 'large'
----
error 22003

SELECT stddev_pop(d) FROM floats WHERE kind = 'wide'
----
error 22003

SELECT regr_avgy(d, id) FROM floats WHERE kind = 'large'
----
error 22003

SELECT sum(d) OVER () FROM floats WHERE kind = 'large'
----
error 22003

SELECT sum(d) OVER (ORDER BY id) FROM floats WHERE kind = 'large'
----
error 22003

SELECT avg(d) OVER (ORDER BY id ROWS 1 PRECEDING) FROM floats WHERE kind = 'low'
----
error 22003

-- Infinities among the values are no overflow.
SELECT kind, sum(d), sum(r), avg(d), avg(r), var_pop(d) FROM floats WHERE kind IN ('endless', 'both', 'none') GROUP BY kind ORDER BY kind
----
kind:text | sum:double | sum:real | avg:double | avg:double | var_pop:double
both | NaN | NaN | NaN | NaN | NaN
endless | Infinity | Infinity | Infinity | Infinity | NaN
none | NULL | NULL | NULL | NULL | NULL

SELECT sum(d)::text, sum(r)::text, avg(d)::text, avg(r)::text FROM floats WHERE kind = 'zero'
----
sum:text | sum:text | avg:text | avg:text
-0 | -0 | 0 | 0

-- Nor are rows that share no frame, or that a filter leaves out.
SELECT count(*), min(s), max(v) FROM (SELECT sum(x) OVER w AS s, var_pop(x) OVER w AS v FROM (SELECT n, (1e308::float8 / (1 + n % 2)) AS x FROM generate_series(1, 600) n) t WINDOW w AS (ORDER BY n ROWS CURRENT ROW)) framed
----
count:bigint | min:double | max:double
600 | 5e+307 | 0

SELECT sum(d) FILTER (WHERE id IN (1, 5)), avg(r) FILTER (WHERE kind = 'large') FROM floats
----
sum:double | avg:double
0 | 3.0000000054977558e+38

DROP TABLE floats
----
done DROP
