SELECT count(*), count(x), sum(x), sum(x::smallint), sum(x::bigint), sum(x * 1.5), sum(x / 3.0), sum(x::real), sum(x::float8), sum(x * interval '1 day 1 hour') FROM (VALUES (1), (2), (4), (NULL)) t(x)
SELECT avg(x), avg(x::bigint), avg(x * 1.50), avg(x / 3.0), avg(x::real), avg(x::float8), avg(x * interval '1 mon'), avg(DISTINCT x), avg(x) FILTER (WHERE x > 1) FROM (VALUES (1), (2), (2), (4), (NULL), (4), (4)) t(x)
SELECT count(*), sum(x), sum(x / 3.0), avg(x), min(x), bool_and(x > 0), string_agg(x::text, ','), array_agg(x), var_samp(x), stddev(x::float8), regr_count(x, x), mode() WITHIN GROUP (ORDER BY x), percentile_cont(0.5) WITHIN GROUP (ORDER BY x), percentile_disc(ARRAY[0.5]) WITHIN GROUP (ORDER BY x) FROM generate_series(1, 0) x
SELECT sum(x), avg(x), var_samp(x), stddev_pop(x) FROM (VALUES (9223372036854775807), (9223372036854775807), (9223372036854775800)) t(x)
SELECT sum(x) FROM (VALUES (1e50::numeric), (1e-20), (-1e50), (0.5)) t(x)
SELECT min(x), max(x), min(x::varchar), max(x::char(3)), min(x / 3.0), max(-x / 3.0), max(ARRAY[x]), max(x * interval '1 day') FROM (VALUES (1), (20), (3)) t(x)
SELECT bool_and(x > 1), bool_or(x > 1), every(x > 0), bit_and(x), bit_or(x::bigint), bit_xor(x::smallint) FROM (VALUES (1), (3), (NULL)) t(x)
SELECT string_agg(x, ',' ORDER BY x DESC), string_agg(DISTINCT x, '' ORDER BY x), string_agg(x, x ORDER BY x), string_agg(x, NULL ORDER BY x), array_agg(x ORDER BY x NULLS FIRST), array_agg(DISTINCT x ORDER BY x), array_agg(x) FILTER (WHERE false) FROM (VALUES ('a'), ('b'), ('b'), (NULL)) t(x)
SELECT array_agg(DISTINCT x), string_agg(DISTINCT x, ',') FROM (VALUES ('c'), ('a'), ('d'), ('b'), ('b'), (NULL)) t(x)
SELECT string_agg(x::text, ',') FROM (SELECT x FROM generate_series(1, 5) x ORDER BY -x) t
SELECT var_pop(x), var_samp(x), variance(x * 1.25), stddev(x), stddev_pop(x * 0.001), stddev_samp(x::numeric) FROM (VALUES (1), (2), (7), (NULL)) t(x)
SELECT var_pop(x), var_samp(x), stddev(x::real), var_pop(x::float8) FROM (VALUES (5)) t(x)
SELECT var_pop(x), stddev_samp(x), corr(y, x), covar_pop(y, x), covar_samp(y, x), regr_slope(y, x), regr_intercept(y, x), regr_r2(y, x), regr_avgx(y, x), regr_avgy(y, x), regr_sxx(y, x), regr_syy(y, x), regr_sxy(y, x), regr_count(y, x) FROM (VALUES (1::float8, 2), (3, 8), (NULL, 1)) t(x, y)
SELECT corr(y, x), regr_slope(x, y), regr_r2(y, x), var_pop(z), avg(z), regr_avgx(x, z) FROM (VALUES (1, 2, 'Infinity'::float8), (3, 2, 1)) t(x, y, z)
SELECT percentile_cont(0.3) WITHIN GROUP (ORDER BY x), percentile_cont(0.3) WITHIN GROUP (ORDER BY x DESC), percentile_cont(ARRAY[0, 0.5, NULL, 1]) WITHIN GROUP (ORDER BY x * 1.1), percentile_cont(0.5) WITHIN GROUP (ORDER BY x * interval '1 day') FROM (VALUES (1), (2), (4), (9), (NULL)) t(x)
SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY x), percentile_disc(0.5) WITHIN GROUP (ORDER BY x::varchar DESC), percentile_disc(ARRAY[0, 0.26, 1]) WITHIN GROUP (ORDER BY x / 3.0), percentile_disc(NULL::float8) WITHIN GROUP (ORDER BY x) FROM (VALUES (1), (2), (4), (9), (NULL)) t(x)
SELECT mode() WITHIN GROUP (ORDER BY x), mode() WITHIN GROUP (ORDER BY x DESC), mode() WITHIN GROUP (ORDER BY x::text) FILTER (WHERE x > 1) FROM (VALUES (5), (5), (1), (1), (3), (3), (9), (NULL), (NULL), (NULL)) t(x)
SELECT percentile_cont(1.5) WITHIN GROUP (ORDER BY x) FROM (VALUES (1)) t(x)
SELECT sum(x) FROM (VALUES ('a')) t(x)
SELECT sum('1')
SELECT x % 2, sum(x / 3.0), var_samp(x), grouping(x % 2) FROM generate_series(1, 5000) x GROUP BY ROLLUP (x % 2) ORDER BY 1
SELECT sum(x / 4.0) OVER (), var_pop(x) OVER (), var_pop(x::float8) OVER (), sum(x * interval '1 day') OVER () FROM generate_series(1, 4) x
SELECT count(DISTINCT s), sum(s), sum(v) FROM (SELECT sum(x / 4.0) OVER (PARTITION BY x % 3) s, var_pop(x) OVER (ORDER BY x ROWS 40 PRECEDING) v FROM generate_series(1, 5000) x) t
SELECT x, avg(x) OVER w, sum(x / 4.0) OVER w, stddev(x) OVER w, string_agg(x::text, ',') OVER w, array_agg(x) OVER w FROM generate_series(1, 4) x WINDOW w AS (ORDER BY x ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING) ORDER BY x
SELECT x, row_number() OVER w, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, ntile(3) OVER w FROM (VALUES (1), (2), (2), (5)) t(x) WINDOW w AS (ORDER BY x) ORDER BY 2
SELECT x, lag(x) OVER w, lead(x, 2) OVER w, lag(x, 1, 0) OVER w, lag(x, -1) OVER w, lag(x, NULL) OVER w, first_value(x) OVER w, last_value(x) OVER w, nth_value(x, 2) OVER w, lead(x::text, x, 'none') OVER w FROM generate_series(1, 4) x WINDOW w AS (ORDER BY x) ORDER BY x
SELECT ntile(0) OVER ()
SELECT nth_value(1, 0) OVER ()
SELECT x, count(*) OVER (ORDER BY x RANGE BETWEEN 0.55 PRECEDING AND 1 FOLLOWING), count(*) OVER (ORDER BY x GROUPS 1 PRECEDING EXCLUDE TIES) FROM (VALUES (1.0), (1.5), (1.6), (3.0)) t(x) ORDER BY x
SELECT x, count(*) OVER (ORDER BY x RANGE interval '1 day' PRECEDING) FROM (VALUES (date '2020-01-01'), ('2020-01-02'), ('2020-01-04')) t(x) ORDER BY x
SELECT count(*) OVER (ORDER BY x / 3.0 RANGE 1 PRECEDING) FROM generate_series(1, 3) x -- fails 0A000
SELECT x, count(*) FROM (VALUES (interval '1 day'), ('24 hours'), ('1 mon -29 days')) t(y), LATERAL (SELECT 1) u(x) GROUP BY x, y
SELECT count(DISTINCT x), count(DISTINCT y) FROM (VALUES (0::float8, 1.0::numeric), ('-0', 1.00), ('NaN', 10 / 10.0), ('NaN', 1)) t(x, y)
SELECT sum(x) FROM (VALUES (90000000000000000000000000000000000000), (20000000000000000000000000000000000000)) t(x) -- fails 22003
SELECT count(*) FROM (SELECT count(*) FROM (VALUES ('a', 1), ('b', 3)) t(s, n) GROUP BY CUBE (s, n) HAVING grouping(s, n) NOT IN (-1) OR coalesce(s, s) IS NULL ORDER BY 1 LIMIT 5) g
SELECT percentile_cont(0) WITHIN GROUP (ORDER BY x), percentile_disc(0) WITHIN GROUP (ORDER BY x::real), percentile_cont(0.35) WITHIN GROUP (ORDER BY x), percentile_disc(0.35) WITHIN GROUP (ORDER BY x::real), percentile_cont(0.7) WITHIN GROUP (ORDER BY x), percentile_disc(0.7) WITHIN GROUP (ORDER BY x::real), percentile_cont(0.9) WITHIN GROUP (ORDER BY x), percentile_disc(0.9) WITHIN GROUP (ORDER BY x::real), percentile_cont(0.1) WITHIN GROUP (ORDER BY x DESC), percentile_disc(0.1) WITHIN GROUP (ORDER BY x::real DESC), percentile_cont(0.5) WITHIN GROUP (ORDER BY x DESC), percentile_disc(0.5) WITHIN GROUP (ORDER BY x::real DESC), percentile_cont(1) WITHIN GROUP (ORDER BY x DESC), percentile_disc(1) WITHIN GROUP (ORDER BY x::real DESC) FROM (VALUES (3::float8), ('NaN'), (NULL), (-1), ('Infinity'), (2.5), (7), ('NaN'), (4)) t(x)
SELECT x % 7, percentile_disc(0.3) WITHIN GROUP (ORDER BY (x * 37 % 101)::smallint), percentile_disc(0.7) WITHIN GROUP (ORDER BY nullif(x % 7, 3)::bigint * x DESC), percentile_cont(0.99) WITHIN GROUP (ORDER BY x * 37 % 1001) FILTER (WHERE x % 7 > 0) FROM generate_series(1, 5000) x GROUP BY 1 ORDER BY 1
