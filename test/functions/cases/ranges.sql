WITH t (a) AS (SELECT v::int4range FROM unnest(string_to_array('empty;(,);[2,];(2,);[,2];(,2);[-1,2];[-1,2);(-1,2];(-1,2);[2,2];[2,2);(2,2];(2,2);[2,3];[2,3);(2,3];(2,3);[-1,3];[-1,3);(-1,3];(-1,3);[ 1 ,"2"];(1,2);[-2147483648,2147483646)', ';')) v) SELECT a, a::text, to_json(a), ARRAY[a], concat(a), lower(a), upper(a), isempty(a), lower_inc(a), upper_inc(a), lower_inf(a), upper_inf(a), a @> '2'::int, '3'::int <@ a, int4range(lower(a), upper(a)), int4range(lower(a), upper(a), '(]') FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::int4range FROM unnest(string_to_array('empty;(,);[2,];(2,);[,2];(,2);[-1,2];[-1,2);(-1,2];(-1,2);[2,2];[2,2);(2,2];(2,2);[2,3];[2,3);(2,3];(2,3);[-1,3];[-1,3);(-1,3];(-1,3);[ 1 ,"2"];(1,2);[-2147483648,2147483646)', ';')) v) SELECT a, b, a = b, a < b, a @> b, a <@ b, a && b, a << b, a >> b, a &< b, a &> b, a -|- b, a * b, range_merge(a, b), CASE WHEN a && b OR a -|- b OR isempty(a) OR isempty(b) THEN a + b END, CASE WHEN a &< b OR a &> b OR NOT a && b THEN a - b END FROM t, t u (b) ORDER BY a, b
WITH t (a) AS (SELECT v::int4range FROM unnest(string_to_array('empty;(,);[2,];(2,);[,2];(,2);[-1,2];[-1,2);(-1,2];(-1,2);[2,2];[2,2);(2,2];(2,2);[2,3];[2,3);(2,3];(2,3);[-1,3];[-1,3);(-1,3];(-1,3);[ 1 ,"2"];(1,2);[-2147483648,2147483646)', ';')) v) SELECT lower_inf(a), range_intersect_agg(a), count(DISTINCT a) FROM t GROUP BY 1 ORDER BY 1
WITH t (a) AS (SELECT v::int8range FROM unnest(string_to_array('empty;(,);[2,];(2,);[,2];(,2);[-5000000000,2];[-5000000000,2);(-5000000000,2];(-5000000000,2);[2,2];[2,2);(2,2];(2,2);[2,3];[2,3);(2,3];(2,3);[-5000000000,3];[-5000000000,3);(-5000000000,3];(-5000000000,3); EMPTY ', ';')) v) SELECT a, a::text, to_json(a), ARRAY[a], concat(a), lower(a), upper(a), isempty(a), lower_inc(a), upper_inc(a), lower_inf(a), upper_inf(a), a @> '2'::bigint, '3'::bigint <@ a, int8range(lower(a), upper(a)), int8range(lower(a), upper(a), '(]') FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::numrange FROM unnest(string_to_array('empty;(,);[2,];(2,);[,2];(,2);[-1.5,2];[-1.5,2);(-1.5,2];(-1.5,2);[2,2];[2,2);(2,2];(2,2);[2,1e40];[2,1e40);(2,1e40];(2,1e40);[-1.5,1e40];[-1.5,1e40);(-1.5,1e40];(-1.5,1e40);[-Infinity,Infinity];(2,NaN]', ';')) v) SELECT a, a::text, to_json(a), ARRAY[a], concat(a), lower(a), upper(a), isempty(a), lower_inc(a), upper_inc(a), lower_inf(a), upper_inf(a), a @> '2'::numeric, '1e40'::numeric <@ a, numrange(lower(a), upper(a)), numrange(lower(a), upper(a), '(]') FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::numrange FROM unnest(string_to_array('empty;(,);[2,];(2,);[,2];(,2);[-1.5,2];[-1.5,2);(-1.5,2];(-1.5,2);[2,2];[2,2);(2,2];(2,2);[2,1e40];[2,1e40);(2,1e40];(2,1e40);[-1.5,1e40];[-1.5,1e40);(-1.5,1e40];(-1.5,1e40);[-Infinity,Infinity];(2,NaN]', ';')) v) SELECT a, b, a = b, a < b, a @> b, a <@ b, a && b, a << b, a >> b, a &< b, a &> b, a -|- b, a * b, range_merge(a, b), CASE WHEN a && b OR a -|- b OR isempty(a) OR isempty(b) THEN a + b END, CASE WHEN a &< b OR a &> b OR NOT a && b THEN a - b END FROM t, t u (b) ORDER BY a, b
WITH t (a) AS (SELECT v::numrange FROM unnest(string_to_array('empty;(,);[2,];(2,);[,2];(,2);[-1.5,2];[-1.5,2);(-1.5,2];(-1.5,2);[2,2];[2,2);(2,2];(2,2);[2,1e40];[2,1e40);(2,1e40];(2,1e40);[-1.5,1e40];[-1.5,1e40);(-1.5,1e40];(-1.5,1e40);[-Infinity,Infinity];(2,NaN]', ';')) v) SELECT lower_inf(a), range_intersect_agg(a), count(DISTINCT a) FROM t GROUP BY 1 ORDER BY 1
WITH t (a) AS (SELECT v::daterange FROM unnest(string_to_array('empty;(,);[2020-02-28,];(2020-02-28,);[,2020-02-28];(,2020-02-28);[0044-03-15 BC,2020-02-28];[0044-03-15 BC,2020-02-28);(0044-03-15 BC,2020-02-28];(0044-03-15 BC,2020-02-28);[2020-02-28,2020-02-28];[2020-02-28,2020-02-28);(2020-02-28,2020-02-28];(2020-02-28,2020-02-28);[2020-02-28,2020-02-29];[2020-02-28,2020-02-29);(2020-02-28,2020-02-29];(2020-02-28,2020-02-29);[0044-03-15 BC,2020-02-29];[0044-03-15 BC,2020-02-29);(0044-03-15 BC,2020-02-29];(0044-03-15 BC,2020-02-29);[-infinity,infinity];(-infinity,infinity);[infinity,infinity]', ';')) v) SELECT a, a::text, to_json(a), ARRAY[a], concat(a), lower(a), upper(a), isempty(a), lower_inc(a), upper_inc(a), lower_inf(a), upper_inf(a), a @> '2020-02-28'::date, '2020-02-29'::date <@ a, daterange(lower(a), upper(a)), daterange(lower(a), upper(a), '(]') FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::daterange FROM unnest(string_to_array('empty;(,);[2020-02-28,];(2020-02-28,);[,2020-02-28];(,2020-02-28);[0044-03-15 BC,2020-02-28];[0044-03-15 BC,2020-02-28);(0044-03-15 BC,2020-02-28];(0044-03-15 BC,2020-02-28);[2020-02-28,2020-02-28];[2020-02-28,2020-02-28);(2020-02-28,2020-02-28];(2020-02-28,2020-02-28);[2020-02-28,2020-02-29];[2020-02-28,2020-02-29);(2020-02-28,2020-02-29];(2020-02-28,2020-02-29);[0044-03-15 BC,2020-02-29];[0044-03-15 BC,2020-02-29);(0044-03-15 BC,2020-02-29];(0044-03-15 BC,2020-02-29);[-infinity,infinity];(-infinity,infinity);[infinity,infinity]', ';')) v) SELECT a, b, a = b, a < b, a @> b, a <@ b, a && b, a << b, a >> b, a &< b, a &> b, a -|- b, a * b, range_merge(a, b), CASE WHEN a && b OR a -|- b OR isempty(a) OR isempty(b) THEN a + b END, CASE WHEN a &< b OR a &> b OR NOT a && b THEN a - b END FROM t, t u (b) ORDER BY a, b
WITH t (a) AS (SELECT v::daterange FROM unnest(string_to_array('empty;(,);[2020-02-28,];(2020-02-28,);[,2020-02-28];(,2020-02-28);[0044-03-15 BC,2020-02-28];[0044-03-15 BC,2020-02-28);(0044-03-15 BC,2020-02-28];(0044-03-15 BC,2020-02-28);[2020-02-28,2020-02-28];[2020-02-28,2020-02-28);(2020-02-28,2020-02-28];(2020-02-28,2020-02-28);[2020-02-28,2020-02-29];[2020-02-28,2020-02-29);(2020-02-28,2020-02-29];(2020-02-28,2020-02-29);[0044-03-15 BC,2020-02-29];[0044-03-15 BC,2020-02-29);(0044-03-15 BC,2020-02-29];(0044-03-15 BC,2020-02-29);[-infinity,infinity];(-infinity,infinity);[infinity,infinity]', ';')) v) SELECT lower_inf(a), range_intersect_agg(a), count(DISTINCT a) FROM t GROUP BY 1 ORDER BY 1
WITH t (a) AS (SELECT v::tsrange FROM unnest(string_to_array('empty;(,);[2020-01-01,];(2020-01-01,);[,2020-01-01];(,2020-01-01);[1969-12-31 23:59:59.5,2020-01-01];[1969-12-31 23:59:59.5,2020-01-01);(1969-12-31 23:59:59.5,2020-01-01];(1969-12-31 23:59:59.5,2020-01-01);[2020-01-01,2020-01-01];[2020-01-01,2020-01-01);(2020-01-01,2020-01-01];(2020-01-01,2020-01-01);[2020-01-01,infinity];[2020-01-01,infinity);(2020-01-01,infinity];(2020-01-01,infinity);[1969-12-31 23:59:59.5,infinity];[1969-12-31 23:59:59.5,infinity);(1969-12-31 23:59:59.5,infinity];(1969-12-31 23:59:59.5,infinity)', ';')) v) SELECT a, a::text, to_json(a), ARRAY[a], concat(a), lower(a), upper(a), isempty(a), lower_inc(a), upper_inc(a), lower_inf(a), upper_inf(a), a @> '2020-01-01'::timestamp, 'infinity'::timestamp <@ a, tsrange(lower(a), upper(a)), tsrange(lower(a), upper(a), '(]') FROM t ORDER BY t.a
-- zone Europe/Paris
WITH t (a) AS (SELECT v::tstzrange FROM unnest(string_to_array('empty;(,);[2020-01-01 10:00,];(2020-01-01 10:00,);[,2020-01-01 10:00];(,2020-01-01 10:00);[-infinity,2020-01-01 10:00];[-infinity,2020-01-01 10:00);(-infinity,2020-01-01 10:00];(-infinity,2020-01-01 10:00);[2020-01-01 10:00,2020-01-01 10:00];[2020-01-01 10:00,2020-01-01 10:00);(2020-01-01 10:00,2020-01-01 10:00];(2020-01-01 10:00,2020-01-01 10:00);[2020-01-01 10:00,2020-07-01 10:00+05];[2020-01-01 10:00,2020-07-01 10:00+05);(2020-01-01 10:00,2020-07-01 10:00+05];(2020-01-01 10:00,2020-07-01 10:00+05);[-infinity,2020-07-01 10:00+05];[-infinity,2020-07-01 10:00+05);(-infinity,2020-07-01 10:00+05];(-infinity,2020-07-01 10:00+05)', ';')) v) SELECT a, a::text, to_json(a), ARRAY[a], concat(a), lower(a), upper(a), isempty(a), lower_inc(a), upper_inc(a), lower_inf(a), upper_inf(a), a @> '2020-01-01 10:00'::timestamptz, '2020-07-01 10:00+05'::timestamptz <@ a, tstzrange(lower(a), upper(a)), tstzrange(lower(a), upper(a), '(]') FROM t ORDER BY t.a
tstzrange('2020-01-01'::timestamp, '2020-01-02'::date), '[2020-01-01,)'::tstzrange, '{"[2020-01-01,)"}'::tstzrange[]
numrange(1.5, 2), numrange(NULL, 2.25, '[]'), int8range(1, 2), '[1.5,2)'::numrange @> 1.75, '[1,3)'::int4range @> '[1,2)', int4range('[1,2]')
int4range(2, 1)
int4range(1, 2, '[[')
int4range(1, 2, NULL)
int4range(1, 2147483647, '[]')
'[1,2)'::int4range + '[3,4)'::int4range
'[1,9)'::int4range - '[3,4)'::int4range
'[1,2)'::int8range @> 1
'[1,2)'::int8range && '[1,2)'::int4range
'[1,2)'::int4range::int8range
'[1,2)'::int4range @> '1'
'[2020-01-01,5874897-12-31]'::daterange
''::int4range
'1,2'::int4range
'[1,2'::int4range
'[1]'::int4range
'[1,2,3]'::int4range
'[1,2) x'::int4range
'empty x'::int4range
'["",2)'::int4range
'["1,2)'::int4range
'[a,2)'::int4range
'[2,1)'::int4range
'[1,3000000000)'::int4range
'[\1,"\2"]'::int4range
'["1""",2)'::int4range
'[1,2\'::int4range
range_agg(int4range(1, 2)) -- fails 0A000
'{}'::int4multirange -- fails 0A000
'[now,)'::tsrange -- fails 0A000
