-- division-of-merged-counts
-- A count merged by summing becomes a decimal, so dividing by it stops being integer division.
SELECT rush, sum(priority) / count(*) AS whole_mean, count(*) / 7 AS sevens FROM orders GROUP BY rush ORDER BY rush

-- guarded-division
-- Evaluating both CASE arms, or moving the division ahead of its guard, raises a false division-by-zero error.
SELECT sum(CASE WHEN qty <> 0 THEN 100 / qty ELSE 0 END) AS guarded, count(100 / nullif(qty, 0)) AS defined FROM lines

-- cast-rounding
-- Casts to INT round decimals half away from zero and doubles half to even; a remote engine may truncate.
SELECT product_id, CAST(price AS INT) AS from_decimal, CAST(-price AS INT) AS from_negative, CAST(weight AS INT) AS from_double, CAST(price AS DECIMAL(12,1)) AS one_place
FROM products WHERE product_id <= 7 ORDER BY product_id

-- decimal-exactness
-- Decimal products must keep their scale, and rounding belongs after the merge, not in each shard.
SELECT sum(unit_price * unit_price) AS squares, round(sum(unit_price * 0.333), 2) AS rounded_once, sum(round(unit_price * 0.333, 2)) AS rounded_each,
       count(*) FILTER (WHERE unit_price > 19.985) AS above_finer_constant FROM lines

-- null-aware-functions
-- GREATEST, LEAST and concat skip NULL while || does not; same-named remote functions differ.
SELECT customer_id, greatest(tier, referrer_id) AS hi, least(tier, referrer_id) AS lo, concat(region, ':', tier) AS lenient, region || ':' || name AS strict_text
FROM customers WHERE region IS NULL OR tier IS NULL ORDER BY customer_id

-- three-valued-filters
-- Rewriting negated predicates for a remote engine must keep NULL distinct from false.
SELECT (SELECT count(*) FROM orders WHERE NOT rush) AS negated, (SELECT count(*) FROM orders WHERE rush IS NOT TRUE) AS not_true,
       (SELECT count(*) FROM orders WHERE priority NOT IN (1, 2)) AS unlisted, (SELECT count(*) FROM orders WHERE priority NOT IN (1, NULL)) AS null_listed,
       (SELECT count(*) FROM orders WHERE priority IS DISTINCT FROM 1) AS differs

-- text-order-and-range
-- A range filter and TopN pushed to a source with another collation select and order other rows.
SELECT name FROM customers WHERE name >= 'Z' ORDER BY name DESC LIMIT 11

-- text-equality-and-extremes
-- A source that ignores case or pads with spaces changes =, <>, min, max and distinct counts.
SELECT count(*) FILTER (WHERE name = 'Acorn') AS same, count(*) FILTER (WHERE name <> 'acorn') AS different, count(DISTINCT region) AS regions,
       min(nullif(name, '')) AS lowest, max(name) AS highest FROM customers

-- quoted-literals
-- Quotes, backslashes and placeholder characters must be re-escaped for each remote dialect.
SELECT note, count(*) AS n FROM orders WHERE note IN ('it''s late', 'say "hi"', 'a\b', 'end\', '\N', 'why?', '$1 {x}', '急ぎ') GROUP BY note ORDER BY note

-- like-versus-ilike
-- LIKE is case-sensitive, ILIKE is not, a trailing space counts, and NOT LIKE drops NULL.
SELECT (SELECT count(*) FROM visits WHERE page LIKE '/home') AS plain, (SELECT count(*) FROM visits WHERE page ILIKE '/HOME') AS folded,
       (SELECT count(*) FROM visits WHERE page ILIKE '/HOME%') AS prefixed, (SELECT count(*) FROM visits WHERE page NOT LIKE '/h%') AS rest

-- characters-not-bytes
-- length, substring, position and LIKE's underscore count characters; a remote engine may count bytes.
SELECT name, length(name) AS chars, octet_length(name) AS octets, substring(name FROM 2 FOR 2) AS middle, position('r' IN name) AS r_at, name LIKE '___' AS three_chars
FROM customers WHERE octet_length(name) > length(name) ORDER BY name

-- date-trunc-week
-- Weeks start on Monday and cross the year's end; a remote engine may start them on Sunday.
SELECT date_trunc('week', shipped_at) AS week_start, count(*) AS n FROM orders
WHERE shipped_at >= TIMESTAMP '2023-12-18' AND shipped_at < TIMESTAMP '2024-01-22' OR shipped_at IS NULL GROUP BY 1 ORDER BY 1

-- interval-month-end
-- Adding a month clamps to the month's end, so it cannot be replaced by 30 days or moved across the comparison.
SELECT order_id, ordered + INTERVAL '1 month' AS next_month, ordered - INTERVAL '1 year' AS last_year FROM orders
WHERE ordered + INTERVAL '1 month' IN (TIMESTAMP '2024-02-29', TIMESTAMP '2024-03-29', TIMESTAMP '2024-04-30') ORDER BY order_id

-- timestamp-microseconds
-- Dropping fractional seconds or applying a time zone in transit moves rows across these bounds.
SELECT order_id, shipped_at, CAST(shipped_at AS DATE) AS ship_day, CAST(extract(epoch FROM shipped_at - ordered) * 1000000 AS BIGINT) AS micros FROM orders
WHERE shipped_at > TIMESTAMP '2024-02-29 23:59:59.5' AND shipped_at <= DATE '2024-03-01' OR shipped_at IN (TIMESTAMP '2024-03-10 02:30:00', TIMESTAMP '2024-03-31 02:30:00.000001') ORDER BY order_id
