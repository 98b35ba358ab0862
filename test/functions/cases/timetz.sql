WITH t (a) AS (SELECT v::timetz FROM unnest(string_to_array('00:00+00;00:01 PDT;12:00+02;10:00Z;11:00+01;23:59:59.999999-15:59:59;24:00+15:59;04:05:06.789+05:30;040506-08;040506+0730;11:59:59.99 PM EST;2003-03-07 15:36:39 America/New_York;2003-07-07 15:36:39 America/New_York;10:00 Etc/GMT+5;2020-01-01 10:00;2020-07-01 10:00;13:14', ';')) v) SELECT a, a::text, a::time, a::timetz(1), to_json(a), ARRAY[a], a + interval '1 day 13:00:01', a - interval '25 hours', interval '1 min' + a, date '2020-02-28' + a, a + date 'infinity', a AT TIME ZONE 'UTC', a AT TIME ZONE 'Asia/Kolkata', a AT TIME ZONE interval '-03:30', a::time::timetz, a = a::time FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::timetz FROM unnest(string_to_array('00:00+00;00:01 PDT;12:00+02;10:00Z;11:00+01;23:59:59.999999-15:59:59;24:00+15:59;04:05:06.789+05:30;040506-08;040506+0730;11:59:59.99 PM EST;2003-03-07 15:36:39 America/New_York;2003-07-07 15:36:39 America/New_York;10:00 Etc/GMT+5;2020-01-01 10:00;2020-07-01 10:00;13:14', ';')) v) SELECT extract(hour FROM a), extract(minute FROM a), extract(second FROM a), extract(milliseconds FROM a), extract(microseconds FROM a), extract(epoch FROM a), extract(timezone FROM a), extract(timezone_hour FROM a), date_part('timezone_minute', a) FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::timetz FROM unnest(string_to_array('00:00+00;00:01 PDT;12:00+02;10:00Z;11:00+01;23:59:59.999999-15:59:59;24:00+15:59;04:05:06.789+05:30;040506-08;040506+0730;11:59:59.99 PM EST;2003-03-07 15:36:39 America/New_York;2003-07-07 15:36:39 America/New_York;10:00 Etc/GMT+5;2020-01-01 10:00;2020-07-01 10:00;13:14', ';')) v) SELECT x.a < y.a, x.a = y.a, (x.a, y.a) OVERLAPS ('10:00Z'::timetz, '13:00Z'::timetz), (x.a::time, y.a::time) OVERLAPS ('10:00'::time, '13:00'::time) FROM t x, t y ORDER BY x.a, y.a
WITH t (a) AS (SELECT v::timetz FROM unnest(string_to_array('00:00+00;00:01 PDT;12:00+02;10:00Z;11:00+01;23:59:59.999999-15:59:59;24:00+15:59;04:05:06.789+05:30;040506-08;040506+0730;11:59:59.99 PM EST;2003-03-07 15:36:39 America/New_York;2003-07-07 15:36:39 America/New_York;10:00 Etc/GMT+5;2020-01-01 10:00;2020-07-01 10:00;13:14', ';')) v) SELECT min(a), max(a), count(DISTINCT a) FROM t
SELECT pg_typeof(current_time)::text, current_time = now()::timetz, current_time(0) = now()::timetz(0), 'now'::timetz = current_time
'infinity'::timestamptz::timetz
extract(day FROM '10:00Z'::timetz)
'10:00Z'::timetz + '10:00Z'::timetz
'2020-01-01'::timestamp::timetz
'10:00Z'::timetz AT TIME ZONE interval '1 day'
''::timetz
'2020-01-01'::timetz
'15:36:39 America/New_York'::timetz
'24:00:00.01 PDT'::timetz
'25:00+00'::timetz
'10:00+16'::timetz
-- zone America/Los_Angeles
WITH t (a) AS (SELECT v::timetz FROM unnest(string_to_array('00:00+00;00:01 PDT;12:00+02;10:00Z;11:00+01;23:59:59.999999-15:59:59;24:00+15:59;04:05:06.789+05:30;040506-08;040506+0730;11:59:59.99 PM EST;2003-03-07 15:36:39 America/New_York;2003-07-07 15:36:39 America/New_York;10:00 Etc/GMT+5;2020-01-01 10:00;2020-07-01 10:00;13:14', ';')) v) SELECT a, a::text, a::time, a::timetz(1), to_json(a), ARRAY[a], a + interval '1 day 13:00:01', a - interval '25 hours', interval '1 min' + a, date '2020-02-28' + a, a + date 'infinity', a AT TIME ZONE 'UTC', a AT TIME ZONE 'Asia/Kolkata', a AT TIME ZONE interval '-03:30', a::time::timetz, a = a::time FROM t ORDER BY t.a
'2020-01-01 03:00Z'::timestamptz::timetz, '2020-07-01 03:00:00.6Z'::timestamptz::timetz(0), '10:00'::timetz, '10:00'::time::timetz, '{10:00}'::timetz[]
