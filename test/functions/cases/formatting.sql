SELECT f, to_char(t, f), to_char(t::timestamptz, f), to_char(t::date, f) FROM (VALUES (timestamp '2021-01-03 00:05:06.078912'), ('1999-12-22 13:00'), ('0044-03-11 12:00 BC'), ('infinity')) v(t), unnest(ARRAY['YYYY-MM-DD HH24:MI:SS.US', 'yyyy mm dd hh mi ss ms FF2 SSSS', 'HH12 AM am P.M. BC a.d.', 'Y,YYY YYY YY Y IYYY IYY IY I CC Q', 'MONTH Month month MON Mon mon RM rm', 'DAY Day day DY Dy dy D ID DDD IDDD W WW IW J', 'FMDay, FMMonth FMDDth FMHH:FMMI DDTH TMMonth', '"Quarter" Q "\"x" \"', 'TZ tz TZH:TZM OF', 'é-', '']) f ORDER BY t, f
to_char('1 year 2 mons 3 days 100:05:06.7'::interval, 'YYYY MM DD HH24:MI:SS.MS HH12'::text), to_char('-3 days -01:02:03'::interval, 'DD HH24:MI:SS'), to_char('13:05'::time, 'HH12:MI AM')
to_char('1 day'::interval, 'Day')
to_date('2020-02-29'::text, 'YYYY-MM-DD'::text), to_date('05 Dec 2000'::text, 'DD Mon YYYY'), to_date('20200229'::text, 'YYYYMMDD'), to_date('1/2/99'::text, 'MM/DD/YY'), to_date('2020'::text, 'YYYY-MM'), to_date('2020  JUNE'::text, 'YYYY Month'), to_date('2020-366'::text, 'YYYY-DDD')
to_date('2021-01-7'::text, 'IYYY-IW-ID'), to_date('2021 10'::text, 'IYYY IW'), to_date('44 BC'::text, 'YYYY BC'), to_date('2459000'::text, 'J'), to_date('Friday 3rd 9 2021'::text, 'Day DDth MM YYYY'), to_date('2020/1.2 x'::text, 'YYYY-MM-DD'), to_date('2020y3'::text, 'YYYY"y"MM'), to_date(''::text, 'YYYY')
to_date('2021-02-29'::text, 'YYYY-MM-DD')
to_date('2021-13-01'::text, 'YYYY-MM-DD')
to_date('2021-xx'::text, 'YYYY-MM')
to_date('202'::text, 'YYYYMM')
to_date('Foo'::text, 'Mon')
to_date('2020 2021'::text, 'YYYY YYYY')
to_date('2020 10'::text, 'YYYY IW')
to_timestamp('2020-01-02 15:04:05.12'::text, 'YYYY-MM-DD HH24:MI:SS.MS'::text), to_timestamp('2020-01-02T3:04 pm'::text, 'YYYY-MM-DD"T"HH:MI AM'), to_timestamp('2020-01-02 12:00 -03:30'::text, 'YYYY-MM-DD HH24:MI TZH:TZM'), to_timestamp('2020 3661'::text, 'YYYY SSSS'), to_timestamp('2020 12'::text, 'YYYY HH')
to_timestamp('15'::text, 'HH')
to_timestamp('24:00'::text, 'HH24:MI')
SELECT f, x::float8, to_char(x, f), to_char(x::float8, f) FROM unnest(ARRAY[0, 0.5, -0.126, 12.345, -485, 1234.5, 1234567]) x, unnest(ARRAY['999', '9,999.99', '0999.90', '990.9', 'FM9,999.99', 'FM990.00', 'FM9999.09', 'FM999,990', 'S9999', '9999.9S', 'FM9999.99S', '9999MI', 'MI9999', 'FM9999MI', 'PL9999', 'SG9999', '9999PR', 'FM9999.9PR', '9G999D99', 'L9999', '$9,999,999.00', '9999th', '"n:"9999"%"', '999.99%', '.99', '']) f
to_char(42, '000'::text), to_char(-42::bigint, 'FM999.0'), to_char(12345.678::real, '99999.999'), to_char(1234567::real, '9999999.9'), to_char(1 / 3.0, '0.99999999999999999999')
to_char(1, '9.9.9')
to_char(1, 'RN') -- fails 0A000
to_number('12,454.8-'::text, '99G999D9S'::text), to_number('$1,234.56'::text, 'L9,999.99'), to_number('-12.345'::text, '99.99'), to_number('<12>'::text, '99PR'), to_number('1234'::text, '99'), to_number(' 12'::text, '999'), to_number('12-'::text, '99MI'), to_number('1,234'::text, '999999')
to_number('x'::text, '9')
-- zone Asia/Kolkata
to_char('2020-01-01 00:00Z'::timestamptz, 'HH24:MI TZ OF TZH TZM'), to_timestamp('2020-01-01'::text, 'YYYY-MM-DD'), to_json('2020-01-01'::timestamptz)
SELECT pg_size_pretty(x), pg_size_pretty(-x::numeric) FROM unnest(ARRAY[0, 10239, 10240, 10485247, 10485248, 123456789012, 9223372036854775807]) x
