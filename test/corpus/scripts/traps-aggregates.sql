-- avg-of-uneven-shards
-- Averaging per-shard averages, or dividing by count(*) instead of the non-NULL count, gives the wrong mean.
SELECT status, avg(total) AS mean_total, avg(priority) AS mean_priority, count(total) AS totals, count(*) AS n
FROM orders GROUP BY status ORDER BY status
----
status:varchar | mean_total:numeric | mean_priority:numeric | totals:bigint | n:bigint
"" | 373.8911111111111111 | 2.6250000000000000 | 9 | 9
Open | 416.4623529411764706 | 2.0666666666666667 | 17 | 18
done | 305.0820740740740741 | 2.1627906976744186 | 135 | 141
held | 370.0988461538461538 | 2.6153846153846154 | 26 | 28
lost | 508.8000000000000000 | NULL | 1 | 1
open | 289.6047457627118644 | 2.8000000000000000 | 59 | 63
"open " | 287.1421428571428571 | 2.6666666666666667 | 14 | 15
NULL | 439.5960000000000000 | 2.0000000000000000 | 25 | 25

-- variance-large-offset
-- Merging variance as sum of squares minus squared sum loses digits when the mean dwarfs the spread.
SELECT var_samp(reading) AS vs, var_pop(reading) AS vp, stddev_samp(reading) AS ss, stddev_pop(reading) AS sp FROM visits
----
vs:double | vp:double | ss:double | sp:double
2950.3168916821865 | 2933.9262422839524 | 54.316819602055 | 54.165729407845625

-- corr-pairwise-nulls
-- Two-argument statistics must skip a row when either input is NULL, so one-column partial sums cannot be reused.
SELECT corr(qty, discount) AS r, covar_samp(qty, discount) AS cov, regr_slope(discount, qty) AS slope, regr_count(qty, discount) AS pairs FROM lines
----
r:double | cov:double | slope:double | pairs:bigint
-0.05638251216887099 | -0.039040812129047454 | -0.002144934737380431 | 715

-- median-per-group
-- A median of shard medians, or a remote approximate quantile, is not the median.
SELECT priority, percentile_cont(0.5) WITHIN GROUP (ORDER BY CAST(total AS DOUBLE PRECISION)) AS median_total
FROM orders WHERE total <> 250 GROUP BY priority ORDER BY priority
----
priority:integer | median_total:double
1 | 356.88
2 | 195.215
3 | 317.65
4 | 350.54
5 | 251.78
NULL | 417.96

-- percentile-disc-and-mode
-- Discrete percentiles and the mode need the whole distribution, and DESC changes which value is chosen.
SELECT percentile_disc(0.9) WITHIN GROUP (ORDER BY unit_price) AS p90, percentile_disc(0.25) WITHIN GROUP (ORDER BY unit_price DESC) AS top_quarter,
       mode() WITHIN GROUP (ORDER BY qty) AS usual_qty FROM lines
----
p90:numeric | top_quarter:numeric | usual_qty:integer
117.20 | 19.99 | 1

-- string-agg-distinct
-- DISTINCT applied inside each shard leaves repeats in the joined string.
SELECT rush, string_agg(DISTINCT status, ',' ORDER BY status) AS statuses FROM orders GROUP BY rush ORDER BY rush
----
rush:boolean | statuses:text
f | ",Open,done,held,open,open "
t | "Open,done,held,open,open "
NULL | "Open,done,held,lost,open,open "

-- count-distinct-off-key
-- Distinct counts of a column that is not the shard key cannot be added up.
SELECT status, count(DISTINCT customer_id) AS buyers, count(customer_id) AS known FROM orders GROUP BY status ORDER BY status
----
status:varchar | buyers:bigint | known:bigint
"" | 8 | 9
Open | 10 | 17
done | 31 | 136
held | 13 | 27
lost | 1 | 1
open | 26 | 59
"open " | 8 | 13
NULL | 14 | 24

-- count-distinct-key-expression
-- Distinct counts of the shard key add up, but those of an expression over it do not.
SELECT count(DISTINCT order_id) AS ids, count(DISTINCT order_id % 7) AS remainders, count(DISTINCT order_id / 10) AS tens FROM lines
----
ids:bigint | remainders:bigint | tens:bigint
262 | 7 | 33

-- aggregate-filter
-- FILTER is lost in the partial step or hoisted into WHERE, which drops groups that should show 0 and NULL.
SELECT status, count(*) FILTER (WHERE rush) AS rushed, count(DISTINCT customer_id) FILTER (WHERE total > 500) AS big_buyers,
       avg(total) FILTER (WHERE priority = 5) AS mean_low, sum(total) FILTER (WHERE order_id < 0) AS never FROM orders GROUP BY status ORDER BY status
----
status:varchar | rushed:bigint | big_buyers:bigint | mean_low:numeric | never:numeric
"" | 0 | 3 | 870.4200000000000000 | NULL
Open | 4 | 6 | NULL | NULL
done | 43 | 18 | 180.5427272727272727 | NULL
held | 7 | 6 | 491.1600000000000000 | NULL
lost | 0 | 1 | NULL | NULL
open | 15 | 9 | 349.1300000000000000 | NULL
"open " | 2 | 3 | 134.0433333333333333 | NULL
NULL | 9 | 7 | 729.1900000000000000 | NULL

-- having-after-merge
-- HAVING on partial counts drops groups that pass only in total and keeps groups that pass only in part.
SELECT customer_id, sum(total) AS spent FROM orders GROUP BY customer_id HAVING count(*) BETWEEN 6 AND 20 AND max(priority) > 3 ORDER BY customer_id
----
customer_id:bigint | spent:numeric
5 | 4145.80
6 | 2921.57
9 | 827.97
10 | 2408.02
11 | 4869.54
14 | 2478.53
18 | 2426.56
21 | 1631.03
25 | 3221.09
26 | 1327.29
NULL | 3298.00

-- having-global-subquery
-- The threshold subquery must cover the whole table, not the shard that evaluates HAVING.
SELECT product_id, sum(qty) AS sold FROM lines GROUP BY product_id HAVING avg(unit_price) > (SELECT avg(unit_price) FROM lines) ORDER BY product_id
----
product_id:integer | sold:bigint
1 | 535
3 | 31
6 | 61
9 | 29
10 | 62
12 | 118
13 | 68
15 | 71
99 | 42

-- aggregate-of-aggregate
-- The inner off-key groups must be finished before the outer aggregate reads them.
SELECT count(*) AS group_count, max(kinds) AS most, min(kinds) AS fewest, sum(kinds) AS all_kinds
FROM (SELECT qty, count(DISTINCT product_id) AS kinds FROM lines GROUP BY qty) g
----
group_count:bigint | most:bigint | fewest:bigint | all_kinds:numeric
12 | 22 | 14 | 242

-- group-by-shadowed-key
-- An expression given the shard key's name is taken for the shard key and the merge is skipped.
SELECT order_id, count(*) AS n FROM (SELECT order_id % 5 AS order_id FROM lines) s GROUP BY order_id ORDER BY order_id
----
order_id:bigint | n:bigint
0 | 243
1 | 195
2 | 156
3 | 146
4 | 152
NULL | 8

-- aggregates-empty-table
-- No input must give one row with zero counts and NULL elsewhere, not no row, a row per shard, or type defaults.
SELECT count(*) AS n, count(DISTINCT id) AS ids, sum(amount) AS summed, avg(score) AS mean, stddev_samp(score) AS dev, min(label) AS first_label,
       max(created) AS latest, bool_and(id > 0) AS all_positive, string_agg(label, ',' ORDER BY label) AS labels FROM nothing
----
n:bigint | ids:bigint | summed:numeric | mean:double | dev:double | first_label:text | latest:date | all_positive:boolean | labels:text
0 | 0 | NULL | NULL | NULL | NULL | NULL | NULL | NULL

-- aggregates-all-shards-pruned
-- When pruning leaves no shard, the global aggregate still owes one row, and the outer filter must see it.
SELECT n, summed FROM (SELECT count(*) AS n, sum(total) AS summed FROM orders WHERE order_id = 3 AND order_id = 4) s WHERE n = 0
----
n:bigint | summed:numeric
0 | NULL

-- constant-group-empty-input
-- Expect no rows: removing a constant group key turns this into a global aggregate that invents one.
SELECT tag, count(*) AS n FROM (SELECT 'x' AS tag FROM nothing) s GROUP BY tag ORDER BY tag
----
tag:text | n:bigint

-- all-null-group
-- A group whose inputs are all NULL must give NULL sums and NULL booleans, not 0, true or a division error.
SELECT total IS NULL AS missing, sum(total) AS summed, avg(total) AS mean, bool_and(total > 0) AS every_one, bool_or(total < 0) AS any_one
FROM orders GROUP BY total IS NULL ORDER BY missing
----
missing:boolean | summed:numeric | mean:numeric | every_one:boolean | any_one:boolean
f | 93858.90 | 328.1779720279720280 | f | t
t | NULL | NULL | NULL | NULL

-- sum-past-double-precision
-- INT sums pass 2^31 and BIGINT sums pass 2^53, so narrow or floating partial states lose the low digits.
SELECT (SELECT sum(units) FROM lines) AS all_units, sum(bytes) AS all_bytes, sum(bytes) % 1000 AS low_digits FROM visits
----
all_units:bigint | all_bytes:numeric | low_digits:numeric
832000223862 | 74000000000276315 | 315

-- bigint-neighbours
-- Adjacent integers above 2^53 collapse when keys or literals travel as doubles or JSON numbers.
SELECT token, count(*) AS n FROM orders WHERE token BETWEEN 9007199254740993 AND 9007199254740996 GROUP BY token ORDER BY token
----
token:bigint | n:bigint
9007199254740993 | 20
9007199254740994 | 24
9007199254740995 | 22
9007199254740996 | 16

-- duplicate-rows-kept
-- Gathering shards with UNION rather than UNION ALL, or deduplicating on load, loses exact duplicates and all-NULL rows.
SELECT copies, count(*) AS n FROM (SELECT count(*) AS copies FROM visits GROUP BY customer_id, page, seen_at, seconds, reading, bytes) s GROUP BY copies ORDER BY copies
----
copies:bigint | n:bigint
1 | 119
2 | 20
3 | 8
4 | 3
5 | 1

SELECT string_agg(DISTINCT s, s) FROM (VALUES ('a'), ('b')) v (s)
---- refused
