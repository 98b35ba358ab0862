CREATE TABLE bookings (during tstzrange PRIMARY KEY, seats int4range, price money UNIQUE, opens timetz(3), net cidr, device macaddr, score numeric, days daterange[])
----
done CREATE

INSERT INTO bookings VALUES ('[2024-01-01 10:00,2024-01-01 12:00)', '[1,10]', 12.5, '09:00+02', '10.1', '08002b010203', 'NaN', '{"[2024-01-01,2024-01-03]",NULL}'), ('[2024-01-01 11:00,)', '(4,20)', '$1,000', '07:00Z', '10/8', '08:00:2b:01:02:04', 'Infinity', '{}'), ('empty', 'empty', -3, '23:59:59.9996-08', '2001:db8::/32', 'ff-ff-ff-00-00-01', 1.5, NULL), ('(,2023-06-01]', '[1,11)', NULL, NULL, '10.1/16', NULL, '-Infinity', '{empty}')
----
done INSERT 4

SELECT * FROM bookings ORDER BY during
----
during:tstzrange | seats:int4range | price:money | opens:timetz | net:cidr | device:macaddr | score:numeric | days:daterange[]
empty | empty | -$3.00 | 24:00:00-08 | 2001:db8::/32 | ff:ff:ff:00:00:01 | 1.5 | NULL
(,"2023-06-01 00:00:00+00"] | [1,11) | NULL | NULL | 10.1.0.0/16 | NULL | -Infinity | {empty}
["2024-01-01 10:00:00+00","2024-01-01 12:00:00+00") | [1,11) | $12.50 | 09:00:00+02 | 10.1.0.0/16 | 08:00:2b:01:02:03 | NaN | {"[2024-01-01,2024-01-04)",NULL}
["2024-01-01 11:00:00+00",) | [5,20) | $1,000.00 | 07:00:00+00 | 10.0.0.0/8 | 08:00:2b:01:02:04 | Infinity | {}

-- Another spelling is the same key.
INSERT INTO bookings (during) VALUES ('[2024-01-01 13:00+02,]')
----
error 23505

INSERT INTO bookings (during, price) VALUES ('(,)', '1000.004')
----
error 23505

INSERT INTO bookings (during, price) VALUES ('(2020-01-01,2020-01-01)', 4) ON CONFLICT (during) DO UPDATE SET price = bookings.price * 2 + excluded.price RETURNING during, price
----
during:tstzrange | price:money
empty | -$2.00

SELECT price FROM bookings WHERE during = '[2024-01-01 11:00,)'
----
price:money
$1,000.00

SELECT price FROM bookings WHERE during @> timestamptz '2024-01-01 11:30' AND seats && $1 ORDER BY price DESC
---- ["[10,12)"]
price:money
$1,000.00
$12.50

SELECT a.price, b.price, a.during * b.during, a.seats + b.seats FROM bookings a JOIN bookings b ON a.during && b.during AND a.during < b.during
----
price:money | price:money | ?column?:tstzrange | ?column?:int4range
$12.50 | $1,000.00 | ["2024-01-01 11:00:00+00","2024-01-01 12:00:00+00") | [1,20)

SELECT seats, net, count(*), sum(price), sum(score) FROM bookings GROUP BY seats, net ORDER BY seats
----
seats:int4range | net:cidr | count:bigint | sum:money | sum:numeric
empty | 2001:db8::/32 | 1 | -$2.00 | 1.5
[1,11) | 10.1.0.0/16 | 2 | $12.50 | NaN
[5,20) | 10.0.0.0/8 | 1 | $1,000.00 | Infinity

SELECT sum(price), min(price), min(opens), max(opens), max(net), count(DISTINCT trunc(device)), range_intersect_agg(seats) FILTER (WHERE NOT isempty(seats)) FROM bookings
----
sum:money | min:money | min:timetz | max:timetz | max:inet | count:bigint | range_intersect_agg:int4range
$1,010.50 | -$2.00 | 09:00:00+02 | 24:00:00-08 | 2001:db8::/32 | 2 | [5,11)

SELECT sum(score), avg(score) FILTER (WHERE score > 0 AND score < 'NaN'), variance(score), min(score), max(score) FROM bookings
----
sum:numeric | avg:numeric | variance:numeric | min:numeric | max:numeric
NaN | Infinity | NaN | -Infinity | NaN

SELECT score, -score FROM bookings WHERE score > 1 ORDER BY score DESC
----
score:numeric | ?column?:numeric
NaN | NaN
Infinity | -Infinity
1.5 | -1.5

SELECT opens FROM bookings WHERE opens >= '07:00Z' OR net >> inet '10.1.2.3' ORDER BY opens
----
opens:timetz
09:00:00+02
07:00:00+00
24:00:00-08
NULL

SELECT device FROM bookings WHERE net = inet '10.1.0.0/16' AND device < '09:00:00:00:00:00'
----
device:macaddr
08:00:2b:01:02:03

CREATE TABLE readings (value numeric PRIMARY KEY, net cidr UNIQUE, device macaddr UNIQUE, opens timetz UNIQUE, rounded numeric(5,2))
----
done CREATE

INSERT INTO readings (value, opens) SELECT score, opens FROM bookings
----
done INSERT 4

INSERT INTO readings (value) VALUES ('nan')
----
error 23505

INSERT INTO readings (value, opens) VALUES (7, '09:00:00+02:00')
----
error 23505

SELECT value, opens FROM readings WHERE value = $1
---- ["NaN"]
value:numeric | opens:timetz
NaN | 09:00:00+02

SELECT value, price FROM readings JOIN bookings ON value = score ORDER BY value
----
value:numeric | price:money
-Infinity | NULL
1.5 | -$2.00
Infinity | $1,000.00
NaN | $12.50

UPDATE readings SET rounded = value WHERE value = 'Infinity'
----
error 22003

UPDATE readings SET rounded = value WHERE value = 'NaN'
---- refused

UPDATE bookings SET seats = seats - int4range(NULL, 6), opens = opens + interval '20 hours' WHERE upper(seats) > 10
----
done UPDATE 3

DELETE FROM bookings WHERE isempty(during)
----
done DELETE 1

SELECT during, seats, opens FROM bookings ORDER BY during
----
during:tstzrange | seats:int4range | opens:timetz
(,"2023-06-01 00:00:00+00"] | [6,11) | NULL
["2024-01-01 10:00:00+00","2024-01-01 12:00:00+00") | [6,11) | 05:00:00+02
["2024-01-01 11:00:00+00",) | [6,20) | 03:00:00+00

DROP TABLE bookings, readings
----
done DROP

-- A fixed decimal or an integer beside a constant that has no digits.
SELECT d < 'NaN'::numeric AS below_nan, d = 'NaN'::numeric AS is_nan, d > '-Infinity'::numeric AS above, n < 'Infinity'::numeric AS below,
  n IN ('NaN'::numeric, 2) AS listed, d BETWEEN '-Infinity'::numeric AND 'NaN'::numeric AS within
FROM (VALUES (1.00, 1), (2.50, 2)) v (d, n) ORDER BY n
----
below_nan:boolean | is_nan:boolean | above:boolean | below:boolean | listed:boolean | within:boolean
t | f | t | t | f | t
t | f | t | t | t | t
