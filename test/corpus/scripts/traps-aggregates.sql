-- avg-of-uneven-shards
-- Averaging per-shard averages, or dividing by count(*) instead of the non-NULL count, gives the wrong mean.
SELECT status, avg(total) AS mean_total, avg(priority) AS mean_priority, count(total) AS totals, count(*) AS n
FROM orders GROUP BY status ORDER BY status

-- variance-large-offset
-- Merging variance as sum of squares minus squared sum loses digits when the mean dwarfs the spread.
SELECT var_samp(reading) AS vs, var_pop(reading) AS vp, stddev_samp(reading) AS ss, stddev_pop(reading) AS sp FROM visits

-- corr-pairwise-nulls
-- Two-argument statistics must skip a row when either input is NULL, so one-column partial sums cannot be reused.
SELECT corr(qty, discount) AS r, covar_samp(qty, discount) AS cov, regr_slope(discount, qty) AS slope, regr_count(qty, discount) AS pairs FROM lines

-- median-per-group
-- A median of shard medians, or a remote approximate quantile, is not the median.
SELECT priority, percentile_cont(0.5) WITHIN GROUP (ORDER BY CAST(total AS DOUBLE PRECISION)) AS median_total
FROM orders WHERE total <> 250 GROUP BY priority ORDER BY priority

-- percentile-disc-and-mode
-- Discrete percentiles and the mode need the whole distribution, and DESC changes which value is chosen.
SELECT percentile_disc(0.9) WITHIN GROUP (ORDER BY unit_price) AS p90, percentile_disc(0.25) WITHIN GROUP (ORDER BY unit_price DESC) AS top_quarter,
       mode() WITHIN GROUP (ORDER BY qty) AS usual_qty FROM lines

-- string-agg-distinct
-- DISTINCT applied inside each shard leaves repeats in the joined string.
SELECT rush, string_agg(DISTINCT status, ',' ORDER BY status) AS statuses FROM orders GROUP BY rush ORDER BY rush

-- count-distinct-off-key
-- Distinct counts of a column that is not the shard key cannot be added up.
SELECT status, count(DISTINCT customer_id) AS buyers, count(customer_id) AS known FROM orders GROUP BY status ORDER BY status

-- count-distinct-key-expression
-- Distinct counts of the shard key add up, but those of an expression over it do not.
SELECT count(DISTINCT order_id) AS ids, count(DISTINCT order_id % 7) AS remainders, count(DISTINCT order_id / 10) AS tens FROM lines

-- aggregate-filter
-- FILTER is lost in the partial step or hoisted into WHERE, which drops groups that should show 0 and NULL.
SELECT status, count(*) FILTER (WHERE rush) AS rushed, count(DISTINCT customer_id) FILTER (WHERE total > 500) AS big_buyers,
       avg(total) FILTER (WHERE priority = 5) AS mean_low, sum(total) FILTER (WHERE order_id < 0) AS never FROM orders GROUP BY status ORDER BY status

-- having-after-merge
-- HAVING on partial counts drops groups that pass only in total and keeps groups that pass only in part.
SELECT customer_id, sum(total) AS spent FROM orders GROUP BY customer_id HAVING count(*) BETWEEN 6 AND 20 AND max(priority) > 3 ORDER BY customer_id

-- having-global-subquery
-- The threshold subquery must cover the whole table, not the shard that evaluates HAVING.
SELECT product_id, sum(qty) AS sold FROM lines GROUP BY product_id HAVING avg(unit_price) > (SELECT avg(unit_price) FROM lines) ORDER BY product_id

-- aggregate-of-aggregate
-- The inner off-key groups must be finished before the outer aggregate reads them.
SELECT count(*) AS group_count, max(kinds) AS most, min(kinds) AS fewest, sum(kinds) AS all_kinds
FROM (SELECT qty, count(DISTINCT product_id) AS kinds FROM lines GROUP BY qty) g

-- group-by-shadowed-key
-- An expression given the shard key's name is taken for the shard key and the merge is skipped.
SELECT order_id, count(*) AS n FROM (SELECT order_id % 5 AS order_id FROM lines) s GROUP BY order_id ORDER BY order_id

-- aggregates-empty-table
-- No input must give one row with zero counts and NULL elsewhere, not no row, a row per shard, or type defaults.
SELECT count(*) AS n, count(DISTINCT id) AS ids, sum(amount) AS summed, avg(score) AS mean, stddev_samp(score) AS dev, min(label) AS first_label,
       max(created) AS latest, bool_and(id > 0) AS all_positive, string_agg(label, ',' ORDER BY label) AS labels FROM nothing

-- aggregates-all-shards-pruned
-- When pruning leaves no shard, the global aggregate still owes one row, and the outer filter must see it.
SELECT n, summed FROM (SELECT count(*) AS n, sum(total) AS summed FROM orders WHERE order_id = 3 AND order_id = 4) s WHERE n = 0

-- constant-group-empty-input
-- Expect no rows: removing a constant group key turns this into a global aggregate that invents one.
SELECT tag, count(*) AS n FROM (SELECT 'x' AS tag FROM nothing) s GROUP BY tag ORDER BY tag

-- all-null-group
-- A group whose inputs are all NULL must give NULL sums and NULL booleans, not 0, true or a division error.
SELECT total IS NULL AS missing, sum(total) AS summed, avg(total) AS mean, bool_and(total > 0) AS every_one, bool_or(total < 0) AS any_one
FROM orders GROUP BY total IS NULL ORDER BY missing

-- sum-past-double-precision
-- INT sums pass 2^31 and BIGINT sums pass 2^53, so narrow or floating partial states lose the low digits.
SELECT (SELECT sum(units) FROM lines) AS all_units, sum(bytes) AS all_bytes, sum(bytes) % 1000 AS low_digits FROM visits

-- bigint-neighbours
-- Adjacent integers above 2^53 collapse when keys or literals travel as doubles or JSON numbers.
SELECT token, count(*) AS n FROM orders WHERE token BETWEEN 9007199254740993 AND 9007199254740996 GROUP BY token ORDER BY token

-- duplicate-rows-kept
-- Gathering shards with UNION rather than UNION ALL, or deduplicating on load, loses exact duplicates and all-NULL rows.
SELECT copies, count(*) AS n FROM (SELECT count(*) AS copies FROM visits GROUP BY customer_id, page, seen_at, seconds, reading, bytes) s GROUP BY copies ORDER BY copies
