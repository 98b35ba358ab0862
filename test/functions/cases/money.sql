WITH t (a) AS (SELECT v::money FROM unnest(string_to_array('0;;1;-1;$1,234.56;(1.5);($0.01);-$ 12.345; $ -0.994;.995;5-;+7$;1,2,3.4,5,6;110.20;119.01;1000;1000000.10;123456789012.34;-999.99', ';')) v) SELECT a, a::text, a::numeric, a::numeric(20,3), cash_words(a), to_json(a), ARRAY[a], a * 3, 3::int2 * a, a / 7, a / -7::bigint, a * 0.5::float8, 1.5::real * a, a / 0.3::float8, a * 1.005, a / 2.0 FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::money FROM unnest(string_to_array('0;;1;-1;$1,234.56;(1.5);($0.01);-$ 12.345; $ -0.994;.995;5-;+7$;1,2,3.4,5,6;110.20;119.01;1000;1000000.10;123456789012.34;-999.99', ';')) v) SELECT x.a + y.a, x.a - y.a, x.a / nullif(y.a, '0'), x.a < y.a, cashlarger(x.a, y.a), cashsmaller(x.a, y.a) FROM t x, t y ORDER BY x.a, y.a
WITH t (a) AS (SELECT v::money FROM unnest(string_to_array('0;;1;-1;$1,234.56;(1.5);($0.01);-$ 12.345; $ -0.994;.995;5-;+7$;1,2,3.4,5,6;110.20;119.01;1000;1000000.10;123456789012.34;-999.99', ';')) v) SELECT sum(a), sum(DISTINCT a), sum(a) FILTER (WHERE false), min(a), max(a) FROM t
WITH t (a) AS (SELECT v::money FROM unnest(string_to_array('0;;1;-1;$1,234.56;(1.5);($0.01);-$ 12.345; $ -0.994;.995;5-;+7$;1,2,3.4,5,6;110.20;119.01;1000;1000000.10;123456789012.34;-999.99', ';')) v) SELECT sum(a) OVER (ORDER BY a) FROM t ORDER BY t.a
'92233720368547758.07'::money, '-92233720368547758.08'::money, cash_words('-92233720368547758.08'::money)
12::money, (-12345678901)::money, 1.005::money, (-1.005)::money, (1 / 3.0)::money, money(5)
'92233720368547758.07'::money + '0.01'::money
'-92233720368547758.08'::money - '0.01'::money
'92233720368547758.07'::money * 2
'-92233720368547758.08'::money / -1
'1'::money / 0
'1'::money / 0::float8
'1'::money / '0'::money
'1'::money * 'NaN'::float8
'1'::money * 1e30::float8
92233720368547759::money
1e40::money
'NaN'::numeric::money
1::int2::money
1::float8::money
'1'::money::int
'1'::money = 1
'1'::money + 1
-'1'::money
SELECT avg('1'::money)
'92233720368547758.08'::money
'-92233720368547758.085'::money
'10000000000000000000000000000000000000000'::money
'1x'::money
'1.2.3'::money
'1 2'::money
'1e3'::money
