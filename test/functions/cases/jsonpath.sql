-- Text
'lax $.a."b c"[*].*.**{1 to last}[0, last - 1 to $n]'::jsonpath, 'STRICT $ ? (@.a >= 1.50e1 && !(@ <> "x\n\u{41}\x42") || exists (@.type)) /* c */ .size()'::jsonpath, '-(1 + $) * - -2 % .5'::jsonpath, '1.e0.abs()'::jsonpath, '($ starts with "a") is unknown'::jsonpath, '$ like_regex "a" flag "qii"'::jsonpath
''::jsonpath
'$.'::jsonpath
'@'::jsonpath
'last'::jsonpath
'$ ? (1)'::jsonpath
'(1 == 1) + 1'::jsonpath
'1a'::jsonpath
'"\u0000"'::jsonpath
'$ like_regex "("'::jsonpath
'$ like_regex "a" flag "x"'::jsonpath
'$'::jsonpath = '$'
(repeat('(', 600) || '1' || repeat(')', 600))::jsonpath -- fails 54001
('1' || repeat('+1', 600))::jsonpath -- fails 54001
repeat(' ', 100001)::jsonpath -- fails 54000
jsonb_path_query_first('1', ('$' || repeat('[0]', 3000))::jsonpath) -- fails 54001
-- Each path in both modes, with its errors suppressed
SELECT mode, path, jsonb_path_query_array(j, p, '{"n": 2, "s": "a"}', true), jsonb_path_exists(j, p, '{"n": 2, "s": "a"}', true), jsonb_path_match(j, p, '{"n": 2, "s": "a"}', true) FROM jsonb_array_elements('[1.50, "ab", null, [], [1, [2, "3"], {"a": -3.5}], {"a": [{"b": 1}, {"b": 2}, 7], "c": {"b": true}}]') WITH ORDINALITY d(j, n), unnest('{lax,strict}'::text[]) mode, unnest(string_to_array('$;$.a;$.a.b;$.*;$[*];$[*][*];$[0];$[last];$[1 to 5, 0];$[0.9];$["a"];$.**;$.**{1};$.**{last};$.**{2 to last}.b;$.**.abs();$.size();$[*].type();$[*].double();$.**.a.floor();$.**.a.ceiling();-$[*];$ + 1;$[0] / 3;$[0] % 0.4;$[0] * 1.10;$[0] / 0;$[*] > 1;$[*] == null;$ != null;$.c.b == true;$.a[*] ? (@.b >= $n);$.** ? (@ starts with $s);$ like_regex "^A" flag "i";exists($.a.b);($[*] > 1) is unknown;!($[0] == 1) || $.a == 1;$[0] == 1 && $.a == 1;$.keyvalue().key;$.keyvalue().value;($[0] + 1).type();$.a ? ((@.b - 3).abs() == 2)', ';')) WITH ORDINALITY s(path, m), LATERAL (SELECT (mode || ' ' || path)::jsonpath) t(p) ORDER BY n, mode, m
SELECT jsonb_path_query('{"a": [1, 2, 3]}', '$.a[*] ? (@ > $n)', vars => '{"n": 1}')
'{"a": [1, 2]}'::jsonb @? '$.a[*] ? (@ > 1)'::jsonpath, '{"a": 1}'::jsonb @? 'strict $.b', '{"a": 1}'::jsonb @@ '$.a == 1.0'::jsonpath, '{"a": 1}'::jsonb @@ '$.a', jsonb_path_query_first('[]'::jsonb, '$[*]'), jsonb_path_exists_tz('1'::jsonb, '$'), jsonb_path_query_first('{"a": 1}'::jsonb, '$.keyvalue()')
jsonb_path_query_array('{}'::jsonb, 'strict $.a')
jsonb_path_query_array('1'::jsonb, 'strict $.*')
jsonb_path_query_array('1'::jsonb, 'strict $[0]')
jsonb_path_query_array('[]'::jsonb, 'strict $[0]')
jsonb_path_query_array('"a"'::jsonb, '$.double()')
jsonb_path_query_array('"a"'::jsonb, '-$')
jsonb_path_query_array('"a"'::jsonb, '$ + 1')
jsonb_path_query_array('1'::jsonb, '$ / 0')
jsonb_path_query_array('1'::jsonb, '$.datetime()')
jsonb_path_query_array('1'::jsonb, '$ ? (@ == $x)', silent => true)
jsonb_path_query_array('1'::jsonb, '$', '[]')
jsonb_path_match('1'::jsonb, '$')
jsonb_path_query_array('"2020-01-02"', '$.datetime()', silent => true) -- fails 0A000
