-- Text
' {"b": [1, 2.50e+3, -0, -0.00, 1E-3, 12.30e1, 0e5, 0.10], "aa" : null, "a": 1, "a": {"": []}, "é": "\u00e9\n\/\ud83d\ude00"} '::jsonb, '"x"'::jsonb, '[[[]], {}]'::jsonb, 'true'::jsonb::text, 'false'::jsonb, ' null'::jsonb
'[1e100, -123456789012345678901234567890123456789012345.678900]'::jsonb, length('1e-16383'::jsonb::text), length('9e20000'::jsonb::text)
'1e131072'::jsonb
'1e-16384'::jsonb
'{"a":}'::jsonb
'[1] 2'::jsonb
''::jsonb
'"\u0000"'::jsonb
'{"\ud83d": 1}'::jsonb
'{"b": 1,  "a": 2}'::json::jsonb, '{"b": 1,  "a": 2}'::jsonb::json, '{"{\"b\":1}",NULL,1.0}'::jsonb[], '{"{\"b\":1}"}'::json[]::jsonb[], 'a' || '[1,2]'::jsonb::text
jsonb_pretty('{"a": [1, [], {}, {"b": [null]}], "c": {"d": "e"}}'::jsonb), jsonb_pretty('1'::jsonb), jsonb_pretty('[]'::jsonb)
-- Offsets of each width
SELECT n, j -> 'k1', j -> ('k' || n), j -> 'k', md5(j::text), j = j::text::jsonb FROM unnest(ARRAY[30, 40, 50, 6000, 7000]) n, LATERAL (SELECT jsonb_object_agg('k' || i, i) FROM generate_series(1, n) i) t(j) ORDER BY n
-- Limits
length((repeat('[', 500) || repeat(']', 500))::jsonb::text)
(repeat('[', 501) || repeat(']', 501))::jsonb -- fails 54001
(repeat('{"a":', 100000) || '1' || repeat('}', 100000))::jsonb
jsonb_build_array((repeat('[', 500) || repeat(']', 500))::jsonb) -- fails 54001
jsonb_set('{}', '{a}', (repeat('[', 500) || repeat(']', 500))::jsonb) -- fails 54001
('[' || repeat('1e100000,', 700) || '1]')::jsonb -- fails 54000
-- Casts
'1.5'::jsonb::int, '-2.5'::jsonb::smallint, '9223372036854775807'::jsonb::bigint, '1.10'::jsonb::real, '1e300'::jsonb::float8, '1.25'::jsonb::numeric, '1.25'::jsonb::numeric(4,1), 'true'::jsonb::boolean
'"1"'::jsonb::int
'null'::jsonb::numeric
'[true]'::jsonb::boolean
'40000'::jsonb::smallint
'1e50'::jsonb::bigint
'1e400'::jsonb::float8
'1'::jsonb::date
-- Equality and order
'1.0'::jsonb = '1.00'::jsonb, '{"a": [0]}'::jsonb = '{"a": [-0.0]}', '10'::jsonb = '1', '"1"'::jsonb <> '1', '[1, 2]'::jsonb < '[3]', '2'::jsonb IN ('1', '2.0'), '2'::jsonb = ANY ('{1,2.0}'::jsonb[])
SELECT j FROM jsonb_array_elements('[{"b": 0}, {"aa": 0}, {"a": 1, "b": 0}, {"a": []}, {"a": null}, {}, [[]], [null], [1, 1], [2], [{}], [], true, false, null, "", "a", "ab", "b", "é", 0, 0.01, 0.1, 1, 9.99, 10, 10.5, 100, -0.1, -0.11, -1, -1.5, -9, -10, 1e40]') j ORDER BY j
SELECT count(DISTINCT j), count(j) FROM jsonb_array_elements('[1, 1.0, 10, 10.00, [0], [0.0], "1"]') j
-- Reading
'{"a": {"b": [1,  2]}, "a2": 1}'::jsonb -> 'a'::text, '[1, "x"]'::jsonb -> 1, '[1, 2]'::jsonb -> -2, '[1]'::jsonb -> -2, '[1]'::jsonb -> '0', '{"0": 1}'::jsonb -> 0, '1'::jsonb -> 'a', '"x"'::jsonb -> 0, '"x"'::jsonb ->> -1, '1'::jsonb -> 1
'{"a": "x\n"}'::jsonb ->> 'a'::text, '{"a": null}'::jsonb ->> 'a', '{"a": null}'::jsonb -> 'a', '[1.50, {"b":1}]'::jsonb ->> 1, '[1.50]'::jsonb ->> 0, '[true]'::jsonb ->> 0
'{"a": [1, {"b": "c"}]}'::jsonb #> '{a,1}'::text[], '{"a": [1, {"b": "c"}]}'::jsonb #>> '{a,-1,b}', '"x"'::jsonb #>> '{}', 'null'::jsonb #>> '{}', '1'::jsonb #> '{0}', '{"a": 1}'::jsonb #> '{NULL}', '[1]'::jsonb #> '{a}', jsonb_extract_path('{"a": {"1": 2}}'::jsonb, 'a'::text, '1'), jsonb_extract_path_text('{"a": "b"}'::jsonb, 'a')
('{"a": [1, {"2": 3}]}'::jsonb)['a'::text][1][2], ('[1, 2]'::jsonb)['1'], ('[1, 2]'::jsonb)[-1], ('1'::jsonb)[0], ('{"a": 1}'::jsonb)[NULL]
('[1]'::jsonb)[1.0]
('[1]'::jsonb)[0:1]
SELECT jsonb_typeof(e), e, jsonb_array_length('[1, [2, 3]]') FROM jsonb_array_elements('[1, "a", null, true, false, [ 1 ], {"a": 1}]') e
SELECT jsonb_array_elements_text('["a", null, 1, [1,2]]'), jsonb_object_keys('{"bb": 1, "c": 2, "a": 3}')
jsonb_array_length('1'::jsonb)
SELECT jsonb_object_keys('[]')
SELECT jsonb_array_elements('{}')
SELECT a, b, a @> b, a <@ b FROM jsonb_array_elements('[1, 1.0, "a", [], [1], [1, 1, 2], [[1]], [[1, 2], 3], {}, {"a": 1}, {"a": [1]}, {"a": [1, 2], "b": {}}, [{"a": 1, "b": 2}], [{}]]') WITH ORDINALITY x(a, i), jsonb_array_elements('[1, [], [1, 1], [2, 1.0], [[1]], [[]], {}, {"a": 1}, {"a": [2]}, [{"b": 2}]]') WITH ORDINALITY y(b, j) ORDER BY i, j
SELECT j ? 'a', j ?| '{a,b,NULL}', j ?& '{a,b,NULL}', j ?| '{}', j ?& '{}', jsonb_exists(j, '1') FROM jsonb_array_elements('["a", 1, ["b", "a"], [["a"]], [1], {"b": "a"}, {"a": null, "b": 1}]') j
-- Changing
SELECT a || b FROM jsonb_array_elements('[1, [], [1, 2], {}, {"a": 1, "bb": 2}]') WITH ORDINALITY x(a, i), jsonb_array_elements('[null, [], [[3]], {}, {"a": 3, "c": 4}]') WITH ORDINALITY y(b, j) ORDER BY i, j
'{"a": 1, "b": 2}'::jsonb - 'a'::text, '["a", 1, "a", "1"]'::jsonb - 'a', '{"a": 1, "b": 2, "c": 3}'::jsonb - '{a,c,NULL}'::text[], '[1, 2]'::jsonb - 0, '[1, 2]'::jsonb - -1, '[1, 2]'::jsonb - 2, '[1, 2]'::jsonb - -3
'1'::jsonb - 'a'
'{}'::jsonb - 1
SELECT p, jsonb_set(j, p, '9'), jsonb_set(j, p, '9', false), j #- p FROM (VALUES ('{"a": [1, {"b": 2}], "c": 3, "e": []}'::jsonb)) t(j), unnest('{"",a,z,"z,y","c,y","a,0","a,-1","a,2","a,-3","a,1,b","a,1,z","a,5,b","e,0","e,-1"}'::text[]) WITH ORDINALITY s(s, n), string_to_array(s, ',') p ORDER BY n
SELECT jsonb_insert('[1, 2]', ARRAY[n::text], '9'), jsonb_insert('[1, 2]', ARRAY[n::text], '9', insert_after => true), jsonb_insert('{"a": {}}', ARRAY['a', n::text], '9') FROM generate_series(-3, 3) n
jsonb_insert('{"a": 1}'::jsonb, '{a}', '2')
jsonb_set('1'::jsonb, '{a}', '2')
jsonb_set('[1]'::jsonb, '{a}', '2')
jsonb_set('{"a": 1}'::jsonb, '{a,NULL}', '2')
jsonb_set('{"a": 1}'::jsonb, '{b,NULL}', '2'), '[]'::jsonb #- '{a}', jsonb_set('{}'::jsonb, '{a}', '1', create_if_missing => false)
jsonb_set_lax('{"a": 1}'::jsonb, '{a}'::text[], '2'::jsonb), jsonb_set_lax('{"a": 1}', '{a}', NULL, true, 'delete_key'), jsonb_set_lax('{"a": 1}', '{a}', NULL, null_value_treatment => 'return_target')
jsonb_set_lax('{"a": 1}', '{a}', NULL, true, 'raise_exception')
jsonb_set_lax('{"a": 1}', '{a}', NULL, true, 'other')
jsonb_strip_nulls('[{"a": 1, "b": null, "c": {"d": null}}, null]'::jsonb), jsonb_strip_nulls('null'::jsonb)
-- Building
to_jsonb(1), to_jsonb(1.50), to_jsonb('NaN'::float8), to_jsonb(1e20::float8), to_jsonb('t'::boolean), to_jsonb(E'a"\n'::text), to_jsonb('a'::char(2)), to_jsonb('2020-01-02 03:04'::timestamptz), to_jsonb('{"a":1}'::json), to_jsonb('{1,NULL}'::int[]), to_json('{"b":1,"a":2}'::jsonb), to_json('{1,[]}'::jsonb[])
jsonb_build_array(1, 'a'::text, NULL, '{1,2}'::int[], '{"a":1}'::jsonb), jsonb_build_array(), jsonb_build_object('bb', 1, 'c', jsonb_build_object(), 'bb', 'x'::text, true, NULL), json_build_object('a', '[1,2]'::jsonb)
SELECT jsonb_build_object(1.50, 1, date '2020-01-02', 2)
jsonb_build_object('a')
jsonb_build_object(NULL, 1)
jsonb_build_object('1'::jsonb, 1)
json_object('{a,1,b,NULL}'::text[]), jsonb_object('{b,1,a,"x y"}'::text[]), json_object('{a,b}'::text[], '{1,2}'::text[]), jsonb_object('{}', '{}')
json_object('{a}'::text[])
jsonb_object('{a}'::text[], '{1,2}')
jsonb_object('{NULL,1}'::text[])
SELECT jsonb_agg(x ORDER BY x), jsonb_agg(DISTINCT x), jsonb_agg(DISTINCT x::text ORDER BY x::text DESC), jsonb_agg(ARRAY[x] ORDER BY x), jsonb_agg(x) FILTER (WHERE false), jsonb_agg(to_jsonb(x) ORDER BY x), json_agg(to_jsonb(x) ORDER BY x), jsonb_object_agg(coalesce(x, 0) % 2, x ORDER BY x), jsonb_agg(to_timestamp(x) ORDER BY x) FROM (VALUES (10), (2), (2), (3), (NULL)) t(x)
SELECT jsonb_agg(x) OVER (ORDER BY x), jsonb_object_agg(x, x) OVER (ORDER BY x) FROM generate_series(1, 3) x ORDER BY x
SELECT json_agg(DISTINCT x), jsonb_agg(DISTINCT to_jsonb(x)), json_agg(DISTINCT to_jsonb(x) ORDER BY to_jsonb(x) DESC) FROM (VALUES (10), (2), (2), (NULL)) t(x)
SELECT jsonb_object_agg(DISTINCT 'a', 1) -- fails 0A000
json_build_object('1'::jsonb, 1)
SELECT jsonb_object_agg(x, 1) FROM (VALUES ('a'), (NULL)) t(x)
-- Several columns
SELECT * FROM jsonb_each('{"bb": [1,2], "a": "x", "c": null}')
SELECT * FROM jsonb_each_text('{"bb": [1,2], "a": "x", "c": null}') WITH ORDINALITY AS e(k)
SELECT * FROM json_each('{"b\n": [1,  2], "a": "\u0041", "a": null}')
SELECT value, json_each_text.key FROM json_each_text('{"b": [1,  2], "a": "\u0041", "a": null}')
SELECT n, e.* FROM (VALUES (1, '{"a": 1, "b": 2}'::jsonb), (2, '{}'), (3, NULL)) t(n, j) LEFT JOIN jsonb_each(j) e ON true ORDER BY n, key
SELECT key, sum(value::int) FROM (VALUES ('{"a": 1, "b": 2}'::jsonb), ('{"a": 5}')) t(j), jsonb_each(j) GROUP BY key ORDER BY key
SELECT * FROM jsonb_each('{"a": 1, "b": 2}') x FULL JOIN jsonb_each_text('{"b": 3, "c": 4}') y USING (key) ORDER BY key
SELECT (jsonb_each(j)).key, (jsonb_each_text(j)).value, (json_each(j::json)).value FROM (VALUES ('{"a": "x", "b": null}'::jsonb), ('{}')) t(j)
SELECT (jsonb_each('{}')).other
SELECT * FROM jsonb_each('[]')
SELECT * FROM json_each('1')
SELECT * FROM json_each('{}') AS t(a text, b json)
SELECT jsonb_each('{}')
SELECT * FROM jsonb_to_record('{"a": 1, "b": "x", "c": [1, null], "d": {"e":1}, "f": "s", "g": "{2}", "h": null, "i": "2020-01-02", "j": ["a b", {"k": 1}, "NULL"], "n": 1.25}') AS t(a int, b char(2), c int[], d text, f jsonb, g int[], h json, i date, j text[], n numeric(3,1), z boolean)
SELECT * FROM json_to_record('{"a": 1, "a": 2, "d": {"e":1}, "f": "\u0041", "j": ["a", {"k":1}, null]}') AS t(a int, d json, f json, j jsonb[])
SELECT * FROM jsonb_to_record(NULL) AS t(a int)
SELECT * FROM jsonb_to_recordset('[{"a": 1, "b": true}, {}, {"a": "3"}]') AS t(a int, b boolean)
SELECT * FROM ROWS FROM (json_to_recordset('[{"a": 1}, {"a": 2}]') AS (a int)) WITH ORDINALITY
SELECT n, r.* FROM (VALUES (1, '{"a": 1}'::jsonb), (2, NULL)) t(n, j), jsonb_to_record(j) r(a int) ORDER BY n
SELECT * FROM jsonb_to_record('{"a": "long"}') AS t(a varchar(2))
SELECT * FROM jsonb_to_record('{"a": 1.5}') AS t(a int)
SELECT * FROM jsonb_to_record('{"a": 1}') AS t(a int[])
SELECT * FROM jsonb_to_record('{"a": [[1]]}') AS t(a int[])
SELECT * FROM jsonb_to_record('[]') AS t(a int)
SELECT * FROM json_to_recordset('[1]') AS t(a int)
SELECT * FROM jsonb_to_record('{}') AS t(a int, a int)
SELECT * FROM jsonb_to_record('{}')
SELECT json_agg(r), jsonb_agg(r), jsonb_agg(ARRAY[r]) FROM (VALUES ('[2020-01-02,2020-01-03)'::tstzrange)) t(r)
