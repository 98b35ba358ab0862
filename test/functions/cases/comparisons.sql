1 = 1.0, 1 < 1.5, 2::bigint > 1::smallint, 1.10 = 1.1, 1 / 3.0 < 0.34, 0.1::real = 0.1, 0.1::float8 = 0.1, 16777217 = 16777216::real
SELECT x = 2.0, x < 2.5, x > 1e20, x IN (1.0, 2.5), x IN (2.0, NULL), x = '2' FROM (VALUES (1), (2), (3), (NULL)) t(x)
SELECT x = 2, x < 2.505, x > 100000, x IN (2, 2.5), x = '2.501', x BETWEEN 2 AND 2.5 FROM (VALUES (2.00), (2.50), (2.51), (NULL)) t(x)
SELECT x = 0.1, x IN (0.1, 0.2), x = '0.1' FROM (VALUES (0.1::real)) t(x)
SELECT x <= date '2020-03-01' - interval '1 day', x < timestamp '2020-02-29 00:00:01', x = '2020-02-29' FROM (VALUES (date '2020-02-29'), (date '2020-03-01')) t(x)
'NaN'::float8 = 'NaN'::float8, 'NaN'::float8 > 'Infinity'::float8, '-0'::float8 = 0
'a'::text < 'B'::text, 'é'::text > 'z'::text, '😀'::text > 'ｚ'::text, ''::text < ' '::text
'a '::char(3) = 'a', 'a'::char(3) = 'a  '::varchar, 'a'::char(3) = 'a  '::text, 'a'::char(3) = 'a'::char(5), 'a '::varchar = 'a'::text
'a'::char(3) IN ('a ', 'b'), 'a'::varchar(1) = 'abc', 'a'::char(1) = 'abc'
'1 mon'::interval = '30 days'::interval, '1 day -1 hour'::interval = '23 hours'::interval, '1 year'::interval < '361 days'::interval, '-1 mon 31 days'::interval > '0'::interval
'01:00'::time = '1 hour'::interval
'2020-01-01'::date = '2020-01-01'::timestamp, '2020-01-01'::date < '2020-01-01 00:00:01+00'::timestamptz, 'infinity'::date = 'infinity'::timestamp
'ffffffff-0000-0000-0000-000000000000'::uuid > '0fffffff-0000-0000-0000-000000000000'::uuid, '\xff'::bytea > '\x0001'::bytea, 't'::boolean > 'f'::boolean
'{}'::json = '{}'::json
1 = 'a'::text
1 = true
1 = 'x'
'a' = 'a', 'a' < 'b', NULL = NULL, NULL IS NULL
1 IS DISTINCT FROM 2, 1 IS NOT DISTINCT FROM 1.0, 1 IS DISTINCT FROM NULL
1 IN (1, 2), 3 IN (1, 2), 3 NOT IN (1, 2), 1 IN (1.5, 1), 1 NOT IN (2, NULL)
1 IN ('a'::text, 'b')
SELECT n NOT IN (1.3::real, 1.25), n IN (r, 1.25), n IN (r, 1.3, 2), r IN (1.3, 2), r IN (1.3, n), i IN (16777216::real, 1), i IN (r, 16777217) FROM (VALUES (1.3, 1.3::real, 16777217), (1.25, 16777216, NULL)) t(n, r, i)
SELECT c NOT IN ('b '::text, 'b '), c IN (x, 'z'), c IN (x, 'b '), v IN (c, 'z'), v IN ('b'::char(1), 'z'), x IN (c, v) FROM (VALUES ('b'::char(3), 'b '::varchar, 'b '::text), ('a', 'b', NULL)) t(c, v, x)
SELECT d IN ('2020-03-08 01:00', t), d IN ('2020-03-08 01:00', timestamp '2020-01-01'), t::time IN (interval '2 hours', interval '1 day') FROM (VALUES (date '2020-03-08', timestamp '2020-03-08 02:00')) v(d, t)
1 = ANY ('{1,2}'::int[]), 3 = ANY ('{1,NULL}'::int[]), 1 = ANY ('{}'::int[]), 1 < ALL ('{2,NULL}'::int[]), 3 <> ALL ('{}'::int[]), 3 > ALL ('{1,2}'::bigint[])
1.5 = ANY ('{1,2}'::int[]), 1 = ANY ('{1.0,2.5}'::numeric[]), 1.25 = ANY ('{1.25,2}'), 'a'::varchar = ANY ('{a,b}'), 'a'::char(3) = ANY ('{"a ",b}')
1 = ANY (ARRAY[1, 2]), 3 <> ALL (ARRAY[1, NULL]), 1 = ANY (NULL::int[])
'abc'::text LIKE ANY (ARRAY['x%', 'a%']), 'abc'::text NOT ILIKE ALL ('{X%,A%}'::text[]), 'abc'::text ~ ANY ('{^x,c$}')
1 = ANY (1)
(1, 2) < (1, 3), (1, 2) = (1, 2), (1, 2) <> (2, 2), (1, 2) >= (1, 3)
ARRAY[1, 2] = ARRAY[1, 2], ARRAY[1, 2] < ARRAY[1, 2, 3], ARRAY[1, 3] > ARRAY[1, 2]
't'::boolean AND 'f'::boolean, 't'::boolean OR 'f'::boolean, NOT 't'::boolean, 't'::boolean IS TRUE, 'f'::boolean IS NOT UNKNOWN
CASE WHEN 1 > 2 THEN 1 WHEN 2 > 1 THEN 2::bigint END, CASE 1 WHEN 2 THEN 'a' ELSE 'b' END, CASE WHEN 1 = 1 THEN 1.5 ELSE 2::real END
SELECT CASE WHEN x <> 0 THEN 1 / x END, CASE WHEN x <> 0 THEN 1.0 / x END, coalesce(x, 1 / x) FROM (VALUES (0), (1)) t(x)
SELECT 10.0 / x FROM (VALUES (0), (2)) t(x) WHERE x <> 0 AND 10.0 / x > 1
SELECT x FROM (VALUES ('a'), ('2')) t(x) WHERE x ~ '^\d' AND x::int > 1
CASE WHEN true THEN 1 ELSE 'a'::text END
coalesce(1, 2::bigint), coalesce(NULL, 'a'::varchar(3), 'abcdef'), coalesce('2020-01-01'::date, '2020-01-02'::timestamp), coalesce(NULL, NULL)
coalesce(NULL::numeric(5,2), '1.234'), coalesce(1.25, 2.50)
nullif(1, 1), nullif(1, 2::bigint), nullif(1.50, 1.555), nullif(1, 1.0), nullif(1.5::real, 2::float8), nullif('2020-01-01'::date, '2020-01-02'::timestamp), nullif(1 + 1, 3), nullif(1.5, 2::float8)
nullif('a'::text, ''), nullif('', ''), nullif(1 / 3.0, 0)
greatest(1, 2, 3), least(1, 2::bigint), greatest('a'::text, 'B'), greatest(1 / 3.0, 1 / 4.0), least('NaN'::float8, 1)
num_nulls(1, NULL, 'a'), num_nonnulls(1, NULL)
-- zone America/New_York
nullif('2020-03-08 02:30'::timestamp, '2020-01-01'::timestamptz), nullif('2020-03-08 02:30'::timestamp, '2020-03-08 03:30'::timestamptz)
'2012-07-01'::timestamp AT TIME ZONE 'MSK'
