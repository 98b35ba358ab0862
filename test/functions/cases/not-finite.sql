WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, a::text, -a, abs(a), sign(a), ceil(a), floor(a), round(a, length(a::text)), trunc(a, length(a::text)), min_scale(a), trim_scale(a), a::float8, a::real, a::float8::numeric, a::real::numeric, to_json(a), ARRAY[a], exp(a), a = 'NaN', a < 'Infinity', a IN (1, 'NaN'), a + 1.50, a > 1e37::numeric(38,0) FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, b, a + b, a - b, a * b, a < b, a = b, greatest(a, b) FROM t, t u (b) WHERE (abs(a) >= 'inf' OR abs(b) >= 'inf') ORDER BY a, b
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, b, a / b, a % b, div(a, b) FROM t, t u (b) WHERE (abs(a) >= 'inf' OR abs(b) >= 'inf') AND (b <> 0 OR a = 'NaN') ORDER BY a, b
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, b, power(a, b) FROM t, t u (b) WHERE (abs(a) >= 'inf' OR abs(b) >= 'inf') AND NOT (a = 0 AND b < 0) AND NOT (a < 0 AND b <> floor(b)) ORDER BY a, b
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, b, log(a, b) FROM t, t u (b) WHERE (abs(a) >= 'inf' OR abs(b) >= 'inf') AND (a > 0 AND b > 0 OR 'NaN' IN (a, b)) ORDER BY a, b
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, sqrt(a), ln(a), log(a) FROM t WHERE a > 0 ORDER BY a
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, width_bucket(a, 1, 9, 4), width_bucket(a, 9, 1, 4) FROM t WHERE a <> 'NaN' ORDER BY a
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT a, sum(a) OVER w, avg(a) OVER w, variance(a) OVER w, stddev_pop(a) OVER w, min(a) OVER w, max(a) OVER w FROM t WINDOW w AS (ORDER BY a ROWS 1 PRECEDING) ORDER BY a
WITH t (a) AS (SELECT v::numeric FROM unnest(string_to_array('NaN;inf;-Infinity;0;1;-1;0.5;-0.5;2;-2;3;-3;4.2;-4.2;10', ';')) v) SELECT sum(a), sum(a) FILTER (WHERE a <> 'NaN'), avg(a) FILTER (WHERE a < 'inf'), var_samp(a) FILTER (WHERE a = 'inf'), count(DISTINCT a) FROM t
SELECT p = 'NaN', p < 'NaN', p > '-inf', p + 'NaN', p IN (1, 'NaN'), coalesce(p, 'NaN'), w < 'inf', w = 'NaN', w >= 'NaN'::numeric FROM (VALUES (1.5::numeric(5,1), 1::numeric(38,0)), (NULL, NULL)) t (p, w)
' +INF '::numeric, ' nan '::numeric, -'NaN'::numeric, '{NaN,-inf}'::numeric[]
SELECT pg_catalog.extract(f, '-infinity'::date) FROM (VALUES ('year'), ('day')) t (f)
'inf'::numeric / 0
'inf'::numeric % 0
div('-inf'::numeric, 0)
sqrt('-inf'::numeric)
ln('-inf'::numeric)
log(0, 'inf'::numeric)
power(0, '-inf'::numeric)
power('-inf'::numeric, 4.5)
'NaN'::numeric::int
'inf'::numeric::bigint
'inf'::numeric(5,2)
'-inf'::float8::numeric(5,2)
width_bucket('NaN'::numeric, 1, 2, 3)
width_bucket(1, 1, 'inf'::numeric, 3)
SELECT generate_series(1, 'inf'::numeric)
'-NaN'::numeric
'+ inf'::numeric
'infinite'::numeric
'nan1'::numeric
'NaN'::numeric(5,2) -- fails 0A000
'NaN'::float8::numeric(5,2) -- fails 0A000
round('NaN'::numeric, 2) -- fails 0A000
to_char('NaN'::numeric, '9'), to_char('NaN'::numeric, '9,999.99'), to_char('-Infinity'::numeric, 'MI9999999999.99'), to_char('Infinity'::float8, 'S999.99999999'), to_char('Infinity'::real, '.99')
extract(hour FROM 'infinity'::date)
extract(timezone FROM '-infinity'::date)
date_part('hour', 'infinity'::date), extract(doy FROM 'infinity'::date)
