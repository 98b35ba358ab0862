' 12 '::int, '+7'::smallint, '-0'::bigint, '007'::int, '-9223372036854775808'::bigint
'2.5'::int
''::int
'1e3'::int
'+-1'::int
'1 2'::int
'2147483648'::int
'32768'::smallint
'99999999999999999999'::bigint
2.5::int, (-2.5)::int, 3.5::bigint, 2.5::float8::int, 3.5::real::smallint, (5 / 2.0)::int
2147483647.5::int
100000::smallint
3000000000::int
'NaN'::float8::int
'9.3e18'::float8::bigint
'1.005'::numeric(5,2), ' -1.5e2 '::numeric(5,1), '.5'::numeric(3,0), '5.'::numeric(3,1), '0.000000000000000000000000000000000000000000001'::numeric(5,2)
'999.995'::numeric(5,2)
1000::numeric(5,2)
'1e'::numeric
'.'::numeric
'1,5'::numeric(5,2)
'1.500'::numeric, '1e30'::numeric, '-1e-30'::numeric, '1234567890123456789012345678901234'::numeric, '0.00'::numeric, '100'::numeric
'12345678901234567890123456789012345'::numeric -- fails 22003
12345678901234567890123456789012345::numeric -- fails 22003
1.255::numeric(4,2), 1.2::numeric(10,4), 5::numeric(3,1), (1 / 3.0)::numeric(10,5), 123456789012345678901234567890::numeric(38,5)
0.1::float8::numeric, (1 / 3::float8)::numeric, (1 / 3::real)::real::numeric, 1e20::float8::numeric, 2.675::float8::numeric(5,2), 0::float8::numeric
0.1::float8, 0.1::real, 123456789.123456789::float8, (1 / 3.0)::float8, 9007199254740993::float8, 16777217::real, 0.1::real::float8, 0.1::float8::real
'1e15'::float8, '123456789012345'::float8, '1e-4'::float8, '1e-5'::float8, '1.5e300'::float8, '5e-324'::float8, ' -INF '::float8, 'nan'::float8, '+1.'::float8, '-0'::float8
'1234567'::real, '123456'::real, '1e-4'::real, '3.4e38'::real, 'infinity'::real, '0.3'::real
'1e400'::float8
'1e-400'::float8
'1e39'::real
'1e39'::float8::real
'1e-50'::float8::real
'1.2.3'::float8
''::float8
't'::boolean, ' YES '::boolean, 'of'::boolean, '0'::boolean, 'tr'::boolean, 1::boolean, 0::boolean, 't'::boolean::int, 't'::boolean::text, 'f'::boolean::varchar(2)
'o'::boolean
''::boolean
1::bigint::boolean
'abcdef'::varchar(3), 'abcdef'::char(3), 'é'::char(3), 'ééé😀'::varchar(3), 'a  '::varchar(2), 12345::char(2), 'a'::char(3)::text, 'a'::char(3)::char(5), 'a b'::char(5)::char(2)
1.50::text, (1 / 4.0)::float8::text, '2020-01-02'::date::text, '1 day'::interval::varchar, '\x41'::bytea::text, '{1,2}'::int[]::text
'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid, '{a0eebc999c0b4ef8bb6d6bb9bd380a11}'::uuid, 'a0ee-bc99-9c0b-4ef8-bb6d-6bb9-bd38-0a11'::uuid
'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a1'::uuid
'\x00fF 10'::bytea, 'a\\b\001é'::bytea, ''::bytea, '\x'::bytea
'\x0'::bytea
'\9'::bytea
'{1, 2 ,NULL}'::int[], '{}'::int[], ' { "a b" , c d ,"",null,"null","q\"\\"} '::text[], '{t,f}'::boolean[], '{1.5,2}'::numeric(3,1)[], '{a,bc}'::char(2)[]
'{2020-01-01}'::date[], '{"2020-01-01 10:00+02"}'::timestamptz[], '{"1 day"}'::interval[], '{"\\x01"}'::bytea[], '{1.5,NaN}'::float8[], '{1.5,100}'::numeric[]
'{1.5,2.5}'::numeric(2,1)[]::int[], '{1,2}'::int[]::text[], '{abc}'::text[]::varchar(2)[], '{t}'::boolean[]::text[], '{2020-01-01}'::date[]::timestamptz[]
'{1,}'::int[]
'{1'::int[]
'{a"b}'::text[]
'{x}'::int[]
'{{1},{2}}'::int[]
'2020-01-01'::date::int
1::date
-- A real is rounded once.
1.00000005960464477539062500001::real, 16777217.0000000001::real, (-16777218.9999999999)::real, 16777217.0::real, 16777219.0::real
'340282356779733661637539395458142568447'::real, '7.0064923216240853546186479164495806564014e-46'::real, '-0'::real
'340282356779733661637539395458142568448'::real
SELECT x * '0'::float8, x * '-0'::float8, x::real * '0'::real, x::real * '-0'::real FROM (VALUES (1::float8), (-1)) t(x)
SELECT repeat('é', 40)::name::text, pg_typeof('a')::text, pg_typeof(NULL)::text, pg_typeof('a'::text)::text
SELECT x::name::text, x::"char"::text FROM (VALUES (repeat('a€', 40)), (repeat('a', 64)), (''), (NULL)) t(x)
'é'::"char" -- fails 0A000
'2021-07-01 23:59:59.6+02'::timestamptz::time(0), '1960-07-01 03:04:05.6+02'::timestamptz::time
