-- division-of-merged-counts
-- A count merged by summing becomes a decimal, so dividing by it stops being integer division.
SELECT rush, sum(priority) / count(*) AS whole_mean, count(*) / 7 AS sevens FROM orders GROUP BY rush ORDER BY rush
----
rush:boolean | whole_mean:bigint | sevens:bigint
f | 2 | 24
t | 1 | 11
NULL | 2 | 7

-- guarded-division
-- Evaluating both CASE arms, or moving the division ahead of its guard, raises a false division-by-zero error.
SELECT sum(CASE WHEN qty <> 0 THEN 100 / qty ELSE 0 END) AS guarded, count(100 / nullif(qty, 0)) AS defined FROM lines
----
guarded:bigint | defined:bigint
24451 | 802

-- cast-rounding
-- Casts to INT round decimals half away from zero and doubles half to even; a remote engine may truncate.
SELECT product_id, CAST(price AS INT) AS from_decimal, CAST(-price AS INT) AS from_negative, CAST(weight AS INT) AS from_double, CAST(price AS DECIMAL(12,1)) AS one_place
FROM products WHERE product_id <= 7 ORDER BY product_id
----
product_id:integer | from_decimal:integer | from_negative:integer | from_double:integer | one_place:numeric
1 | 5 | -5 | 0 | 5.0
2 | 3 | -3 | 0 | 2.5
3 | 13 | -13 | 2 | 12.5
4 | 7 | -7 | 4 | 7.0
5 | 0 | 0 | 0 | 0.0
6 | 20 | -20 | 2 | 20.0
7 | NULL | NULL | 7 | NULL

-- decimal-exactness
-- Decimal products must keep their scale, and rounding belongs after the merge, not in each shard.
SELECT sum(unit_price * unit_price) AS squares, round(sum(unit_price * 0.333), 2) AS rounded_once, sum(round(unit_price * 0.333, 2)) AS rounded_each,
       count(*) FILTER (WHERE unit_price > 19.985) AS above_finer_constant FROM lines
----
squares:numeric | rounded_once:numeric | rounded_each:numeric | above_finer_constant:bigint
3142620.5130 | 10107.54 | 10108.81 | 406

-- null-aware-functions
-- GREATEST, LEAST and concat skip NULL while || does not; same-named remote functions differ.
SELECT customer_id, greatest(tier, referrer_id) AS hi, least(tier, referrer_id) AS lo, concat(region, ':', tier) AS lenient, region || ':' || name AS strict_text
FROM customers WHERE region IS NULL OR tier IS NULL ORDER BY customer_id
----
customer_id:integer | hi:integer | lo:integer | lenient:text | strict_text:text
-7 | 2 | 2 | :2 | NULL
1 | NULL | NULL | east: | east:Acorn
2 | 1 | 1 | south: | south:acorn
3 | 1 | 1 | north: | north:ACORN
6 | 3 | 1 | :1 | NULL
8 | 4 | 1 | :1 | NULL
11 | 5 | 5 | süd: | süd:under_score
15 | 7 | 7 | north: | north:Zebra
17 | 8 | 1 | :1 | NULL
33 | 33 | 33 | north: | north:Lagoon
2147483647 | 3 | 3 | :3 | NULL
NULL | NULL | NULL | south: | south:Rocket 🚀

-- three-valued-filters
-- Rewriting negated predicates for a remote engine must keep NULL distinct from false.
SELECT (SELECT count(*) FROM orders WHERE NOT rush) AS negated, (SELECT count(*) FROM orders WHERE rush IS NOT TRUE) AS not_true,
       (SELECT count(*) FROM orders WHERE priority NOT IN (1, 2)) AS unlisted, (SELECT count(*) FROM orders WHERE priority NOT IN (1, NULL)) AS null_listed,
       (SELECT count(*) FROM orders WHERE priority IS DISTINCT FROM 1) AS differs
----
negated:bigint | not_true:bigint | unlisted:bigint | null_listed:bigint | differs:bigint
169 | 220 | 105 | 0 | 183

-- text-order-and-range
-- A range filter and TopN pushed to a source with another collation select and order other rows.
SELECT name FROM customers WHERE name >= 'Z' ORDER BY name DESC LIMIT 11
----
name:varchar
森の店
Кедр
éclair
Éclair
Ångström
zebra
under_score
underXscore
back\slash
acorn
Zebra

-- text-equality-and-extremes
-- A source that ignores case or pads with spaces changes =, <>, min, max and distinct counts.
SELECT count(*) FILTER (WHERE name = 'Acorn') AS same, count(*) FILTER (WHERE name <> 'acorn') AS different, count(DISTINCT region) AS regions,
       min(nullif(name, '')) AS lowest, max(name) AS highest FROM customers
----
same:bigint | different:bigint | regions:bigint | lowest:text | highest:text
1 | 38 | 8 | " Acorn" | 森の店

-- quoted-literals
-- Quotes, backslashes and placeholder characters must be re-escaped for each remote dialect.
SELECT note, count(*) AS n FROM orders WHERE note IN ('it''s late', 'say "hi"', 'a\b', 'end\', '\N', 'why?', '$1 {x}', '急ぎ') GROUP BY note ORDER BY note
----
note:varchar | n:bigint
$1 {x} | 9
\N | 13
a\b | 5
end\ | 6
it's late | 11
say "hi" | 13
why? | 15
急ぎ | 13

-- like-versus-ilike
-- LIKE is case-sensitive, ILIKE is not, a trailing space counts, and NOT LIKE drops NULL.
SELECT (SELECT count(*) FROM visits WHERE page LIKE '/home') AS plain, (SELECT count(*) FROM visits WHERE page ILIKE '/HOME') AS folded,
       (SELECT count(*) FROM visits WHERE page ILIKE '/HOME%') AS prefixed, (SELECT count(*) FROM visits WHERE page NOT LIKE '/h%') AS rest
----
plain:bigint | folded:bigint | prefixed:bigint | rest:bigint
76 | 87 | 98 | 88

-- characters-not-bytes
-- length, substring, position and LIKE's underscore count characters; a remote engine may count bytes.
SELECT name, length(name) AS chars, octet_length(name) AS octets, substring(name FROM 2 FOR 2) AS middle, position('r' IN name) AS r_at, name LIKE '___' AS three_chars
FROM customers WHERE octet_length(name) > length(name) ORDER BY name
----
name:varchar | chars:integer | octets:integer | middle:text | r_at:integer | three_chars:boolean
Rocket 🚀 | 8 | 11 | oc | 0 | f
Straße | 6 | 7 | tr | 3 | f
Ångström | 8 | 10 | ng | 6 | f
Éclair | 6 | 7 | cl | 6 | f
éclair | 6 | 7 | cl | 6 | f
Кедр | 4 | 8 | ед | 0 | f
森の店 | 3 | 9 | の店 | 0 | t

-- date-trunc-week
-- Weeks start on Monday and cross the year's end; a remote engine may start them on Sunday.
SELECT date_trunc('week', shipped_at) AS week_start, count(*) AS n FROM orders
WHERE shipped_at >= TIMESTAMP '2023-12-18' AND shipped_at < TIMESTAMP '2024-01-22' OR shipped_at IS NULL GROUP BY 1 ORDER BY 1
----
week_start:timestamp | n:bigint
2023-12-18 00:00:00 | 3
2024-01-01 00:00:00 | 8
2024-01-08 00:00:00 | 6
2024-01-15 00:00:00 | 5
NULL | 71

-- interval-month-end
-- Adding a month clamps to the month's end, so it cannot be replaced by 30 days or moved across the comparison.
SELECT order_id, ordered + INTERVAL '1 month' AS next_month, ordered - INTERVAL '1 year' AS last_year FROM orders
WHERE ordered + INTERVAL '1 month' IN (TIMESTAMP '2024-02-29', TIMESTAMP '2024-03-29', TIMESTAMP '2024-04-30') ORDER BY order_id
----
order_id:bigint | next_month:timestamp | last_year:timestamp
10 | 2024-03-29 00:00:00 | 2023-02-28 00:00:00
20 | 2024-03-29 00:00:00 | 2023-02-28 00:00:00
50 | 2024-02-29 00:00:00 | 2023-01-31 00:00:00
60 | 2024-04-30 00:00:00 | 2023-03-31 00:00:00

-- timestamp-microseconds
-- Dropping fractional seconds or applying a time zone in transit moves rows across these bounds.
SELECT order_id, shipped_at, CAST(shipped_at AS DATE) AS ship_day, CAST(extract(epoch FROM shipped_at - ordered) * 1000000 AS BIGINT) AS micros FROM orders
WHERE shipped_at > TIMESTAMP '2024-02-29 23:59:59.5' AND shipped_at <= DATE '2024-03-01' OR shipped_at IN (TIMESTAMP '2024-03-10 02:30:00', TIMESTAMP '2024-03-31 02:30:00.000001') ORDER BY order_id
----
order_id:bigint | shipped_at:timestamp | ship_day:date | micros:bigint
10 | 2024-02-29 23:59:59.999999 | 2024-02-29 | 86399999999
20 | 2024-03-01 00:00:00 | 2024-03-01 | 86400000000
50 | 2024-03-10 02:30:00 | 2024-03-10 | 3378600000000
60 | 2024-03-31 02:30:00.000001 | 2024-03-31 | 9000000001

-- A root that is all but halfway between two last digits.
SELECT sqrt(1.000000000000005)::text, sqrt(4.000000000000006)::text, sqrt(1.000000000000007)::text, sqrt(6.25) = 2.5
----
sqrt:text | sqrt:text | sqrt:text | ?column?:boolean
1.000000000000002 | 2.000000000000001 | 1.000000000000003 | t

-- A "char" is read from an octal escape, and cast from its code.
SELECT '\172'::"char"::text, '\000'::"char"::text, '\18'::"char"::text, '\1722'::"char"::text, 66::"char"::text, 0::"char"::text
----
text:text | text:text | text:text | text:text | text:text | text:text
z | "" | \ | \ | B | ""

SELECT ('\14' || tier)::"char"::text, (tier + 48)::"char"::text FROM customers WHERE customer_id = 7
----
text:text | text:text
c | 3

SELECT 300::"char"
----
error 22003

SELECT 6.5::"char"
----
error 42846

SELECT '\351'::"char"
---- refused

-- A float that overflows its pattern shows only the decimals that it is good for.
SELECT to_char(98765432109876::float8, '999D9999'), to_char(-4321::real, 'FM99.9999'), to_char(1e18::float8, '9.99S'), to_char(-4321::real, '9999.9999MI'), to_char(4321::real, '99.9999 "kg"'), to_char(4321::real, 'FM9999.0000 "kg"')
----
to_char:text | to_char:text | to_char:text | to_char:text | to_char:text | to_char:text
" ###.#" | -##.## | #.+ | 4321.00 | " ##.##" | 4321.00

-- A relative day takes a time and a zone.
SELECT timestamp 'tomorrow 07:45' - current_date, timestamp '3:00 pm Yesterday' - current_date, timestamptz 'today 01:00 +03' - current_date, date 'today 23:00' - current_date, timestamp 'today allballs' - current_date, time 'allballs'
----
?column?:interval | ?column?:interval | ?column?:interval | ?column?:integer | ?column?:interval | time:time
1 day 07:45:00 | -09:00:00 | -02:00:00 | 0 | 00:00:00 | 00:00:00

SELECT timestamp 'today tomorrow'
----
error 22007

SELECT timestamp 'today 2020-01-01'
----
error 22007

SELECT time 'today 10:00'
----
error 22007

-- A bare number before hours counts days.
SELECT interval '3 4' day to hour, interval '-3 +4' hour, interval '5 6 hours', interval '3 4:05' day to minute, interval '4:05' minute to second, interval '1 4:05' minute to second, interval '1:4:05' minute to second
----
interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval
3 days 04:00:00 | -3 days +04:00:00 | 5 days 06:00:00 | 3 days 04:05:00 | 00:04:05 | 1 day 00:04:05 | 01:04:05

SELECT (tier || ' 6 hours')::interval FROM customers WHERE customer_id = 7
----
interval:interval
3 days 06:00:00

SELECT interval '3 4' day to minute
----
error 22007

-- A computed decimal meets a constant of a larger scale, wherever its rows are.
SELECT count(*) FILTER (WHERE token * 0.5 = 0.25), count(*) FILTER (WHERE order_id * 0.5 <> 1.25), count(*) FILTER (WHERE order_id * 0.5 > total) FROM orders WHERE order_id * 0.5 < 40.25
----
count:bigint | count:bigint | count:bigint
0 | 80 | 12
