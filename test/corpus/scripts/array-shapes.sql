-- Arrays of several dimensions, and lower bounds other than 1.
SELECT '{{1,2},{3,NULL}}'::int[] AS a, '[0:1]={a,"b c"}'::text[] AS b, ' [1:1] [-2:-1] = { {t,f} } '::bool[][] AS c, '[2]={1,2}'::_int2 AS d, '{{NULL},{NULL}}'::text[]::date[] AS e
----
a:integer[] | b:text[] | c:boolean[] | d:smallint[] | e:date[]
{{1,2},{3,NULL}} | [0:1]={a,"b c"} | [1:1][-2:-1]={{t,f}} | {1,2} | {{NULL},{NULL}}

SELECT '{{1,2},{3}}'::int[]
----
error 22P02

SELECT '[0:2]={1,2}'::int[]
----
error 22P02

SELECT '[1:0]={}'::int[]
----
error 2202E

SELECT '{{{{{{{1}}}}}}}'::int[]
----
error 54000

SELECT ARRAY[[1,2],[3,4.5]]::float8[] AS a, ARRAY[ARRAY['a'],'{b}'] AS b, ARRAY[NULL::int[],'{}'] AS c, ARRAY['[0:0]={1}'::int[],'[0:0]={2}'] AS d, ARRAY[['1'],[NULL]]::int[] AS e
----
a:double[] | b:text[] | c:integer[] | d:integer[] | e:integer[]
{{1,2},{3,4.5}} | {{a},{b}} | {} | [1:2][0:0]={{1},{2}} | {{1},{NULL}}

SELECT ARRAY[ARRAY[1],ARRAY[1,2]]
----
error 2202E

SELECT array_fill(7, '{2,2}', '{0,-1}') AS a, array_fill(NULL::text, '{1,2}') AS b, array_fill(1, '{0}') AS c, array_fill('x'::text, '{2}') AS d
----
a:integer[] | b:text[] | c:integer[] | d:text[]
[0:1][-1:0]={{7,7},{7,7}} | {{NULL,NULL}} | {} | {x,x}

-- Every way of holding an element.
SELECT '[0:0]={1.50}'::numeric(4,2)[]::text AS a, '{{1.5}}'::numeric[] AS b, '{{2020-01-02}}'::date[]::timestamp[] AS c, '{{03:04}}'::time[]::interval[] AS d, '{{"2020-01-02 03:04+00"}}'::timestamptz[] AS e, '{{a}}'::char(2)[] AS f, '{{"\\x01"}}'::bytea[] AS g, '{{"[1]"}}'::jsonb[] AS h, '{{10.0.0.1}}'::inet[] AS i, '{{00000000-0000-0000-0000-000000000001}}'::uuid[] AS j, '{{1.5}}'::real[] AS k
----
a:text | b:numeric[] | c:timestamp[] | d:interval[] | e:timestamptz[] | f:char[] | g:bytea[] | h:jsonb[] | i:inet[] | j:uuid[] | k:real[]
[0:0]={1.50} | {{1.5}} | {{"2020-01-02 00:00:00"}} | {{03:04:00}} | {{"2020-01-02 03:04:00+00"}} | {{"a "}} | {{"\\x01"}} | {{[1]}} | {{10.0.0.1}} | {{00000000-0000-0000-0000-000000000001}} | {{1.5}}

CREATE TABLE shaped (id int PRIMARY KEY, a int[], t text[][])
----
done CREATE

INSERT INTO shaped VALUES (1, '{1,2,3,4}', '{a,b}'), (2, '{{1,2},{3,4}}', '{{a},{b}}'), (3, '[0:3]={1,2,3,4}', '[5:6]={a,NULL}'), (4, '{}', '{}'), (5, NULL, NULL), (6, '{{1,2},{3,4}}', '{{NULL}}'), (7, '{1,2,3,4,0}', '{""}'), (8, '[2:3][0:0]={{9},{NULL}}', '{a,b,""}')
----
done INSERT 8

SELECT id, a, t, array_dims(a), array_ndims(a), cardinality(a), array_lower(a, 1), array_upper(a, 2), array_length(t, 1) FROM shaped ORDER BY id
----
id:integer | a:integer[] | t:text[] | array_dims:text | array_ndims:integer | cardinality:integer | array_lower:integer | array_upper:integer | array_length:integer
1 | {1,2,3,4} | {a,b} | [1:4] | 1 | 4 | 1 | NULL | 2
2 | {{1,2},{3,4}} | {{a},{b}} | [1:2][1:2] | 2 | 4 | 1 | 2 | 2
3 | [0:3]={1,2,3,4} | [5:6]={a,NULL} | [0:3] | 1 | 4 | 0 | NULL | 2
4 | {} | {} | NULL | NULL | 0 | NULL | NULL | NULL
5 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
6 | {{1,2},{3,4}} | {{NULL}} | [1:2][1:2] | 2 | 4 | 1 | 2 | 1
7 | {1,2,3,4,0} | {""} | [1:5] | 1 | 5 | 1 | NULL | 1
8 | [2:3][0:0]={{9},{NULL}} | {a,b,""} | [2:3][0:0] | 2 | 2 | 2 | 0 | 3

SELECT id, a[1], a[0], a[2][1], a[id][0], a[1:2], a[:1], a[2:], a[2:2][:], a[1:2][1], a[NULL:1], t[5] FROM shaped ORDER BY id
----
id:integer | a:integer | a:integer | a:integer | a:integer | a:integer[] | a:integer[] | a:integer[] | a:integer[] | a:integer[] | a:integer[] | t:text
1 | 1 | NULL | NULL | NULL | {1,2} | {1} | {2,3,4} | {} | {} | NULL | NULL
2 | NULL | NULL | 3 | NULL | {{1,2},{3,4}} | {{1,2}} | {{3,4}} | {{3,4}} | {{1},{3}} | NULL | NULL
3 | 2 | 1 | NULL | NULL | {2,3} | {1,2} | {3,4} | {} | {} | NULL | a
4 | NULL | NULL | NULL | NULL | {} | {} | {} | {} | {} | NULL | NULL
5 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
6 | NULL | NULL | 3 | NULL | {{1,2},{3,4}} | {{1,2}} | {{3,4}} | {{3,4}} | {{1},{3}} | NULL | NULL
7 | 1 | NULL | NULL | NULL | {1,2} | {1} | {2,3,4,0} | {} | {} | NULL | NULL
8 | NULL | NULL | NULL | NULL | {{9}} | {} | {{9},{NULL}} | {{9}} | {} | NULL | NULL

SELECT id FROM shaped ORDER BY a, id
----
id:integer
4
3
1
2
6
7
8
5

SELECT id, rank() OVER (ORDER BY t DESC) FROM shaped ORDER BY id
----
id:integer | rank:bigint
1 | 6
2 | 5
3 | 3
4 | 8
5 | 1
6 | 2
7 | 7
8 | 4

SELECT a, count(*) FROM shaped GROUP BY a ORDER BY a DESC LIMIT 5
----
a:integer[] | count:bigint
NULL | 1
[2:3][0:0]={{9},{NULL}} | 1
{1,2,3,4,0} | 1
{{1,2},{3,4}} | 2
{1,2,3,4} | 1

SELECT min(a) FILTER (WHERE id <> 4), max(a) FILTER (WHERE id < 8), max(t), count(DISTINCT a), json_agg(DISTINCT a), array_agg(id ORDER BY a, id) FROM shaped
----
min:integer[] | max:integer[] | max:text[] | count:bigint | json_agg:json | array_agg:integer[]
[0:3]={1,2,3,4} | {1,2,3,4,0} | {{NULL}} | 6 | "[[], \n [1,2,3,4], \n [1,2,3,4], \n [[1,2],[3,4]], \n [1,2,3,4,0], \n [[9],[null]], null]" | {4,3,1,2,6,7,8,5}

SELECT x.id, count(*) FILTER (WHERE x.a < y.a) AS less, count(*) FILTER (WHERE x.a = y.a) AS same, max(greatest(x.a, y.a)) FILTER (WHERE y.id = 1) FROM shaped x, shaped y GROUP BY 1 ORDER BY 1
----
id:integer | less:bigint | same:bigint | max:integer[]
1 | 4 | 1 | {1,2,3,4}
2 | 2 | 2 | {{1,2},{3,4}}
3 | 5 | 1 | {1,2,3,4}
4 | 6 | 1 | {1,2,3,4}
5 | 0 | 0 | {1,2,3,4}
6 | 2 | 2 | {{1,2},{3,4}}
7 | 1 | 1 | {1,2,3,4,0}
8 | 0 | 1 | [2:3][0:0]={{9},{NULL}}

SELECT x.id, y.id FROM shaped x JOIN shaped y ON x.a = y.a AND x.id < y.id
----
id:integer | id:integer
2 | 6

SELECT id FROM shaped WHERE a > ALL (SELECT a FROM shaped WHERE id < 3) ORDER BY id
----
id:integer
7
8

SELECT id, 0 = ANY (a) AS zero, 0 < ALL (a) AS positive, a @> '{4}' AS has, a <@ '{{1,2},{3,4}}' AS within, a && '{0}' AS meets, '' = ANY (t) AS blank, 'a' LIKE ALL (t) AS alike FROM shaped ORDER BY id
----
id:integer | zero:boolean | positive:boolean | has:boolean | within:boolean | meets:boolean | blank:boolean | alike:boolean
1 | f | t | t | t | f | f | f
2 | f | t | t | t | f | f | f
3 | f | t | t | t | f | NULL | NULL
4 | f | t | f | t | f | f | t
5 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
6 | f | t | t | t | f | NULL | NULL
7 | t | f | t | f | t | t | f
8 | NULL | NULL | f | f | f | t | f

SELECT id, e, n FROM shaped, unnest(a) WITH ORDINALITY AS u(e, n) WHERE id IN (2, 8) ORDER BY id, n
----
id:integer | e:integer | n:bigint
2 | 1 | 1
2 | 2 | 2
2 | 3 | 3
2 | 4 | 4
8 | 9 | 1
8 | NULL | 2

SELECT id, generate_subscripts(a, 1, true) AS i, generate_subscripts(a, 2) AS j FROM shaped WHERE id IN (3, 8) ORDER BY 1, 2
----
id:integer | i:integer | j:integer
3 | 0 | NULL
3 | 1 | NULL
3 | 2 | NULL
3 | 3 | NULL
8 | 2 | NULL
8 | 3 | 0

SELECT id, to_json(a), to_jsonb(t), array_to_json(a, true), array_to_string(a, '-', '*'), concat(VARIADIC t), num_nulls(VARIADIC a), a::text[]::numeric[] AS cast, array_replace(a, NULL, 0), array_replace(t, '', 'z') FROM shaped ORDER BY id
----
id:integer | to_json:json | to_jsonb:jsonb | array_to_json:json | array_to_string:text | concat:text | num_nulls:integer | cast:numeric[] | array_replace:integer[] | array_replace:text[]
1 | [1,2,3,4] | ["a", "b"] | "[1,\n 2,\n 3,\n 4]" | 1-2-3-4 | ab | 0 | {1,2,3,4} | {1,2,3,4} | {a,b}
2 | [[1,2],[3,4]] | [["a"], ["b"]] | "[[1,2],\n [3,4]]" | 1-2-3-4 | ab | 0 | {{1,2},{3,4}} | {{1,2},{3,4}} | {{a},{b}}
3 | [1,2,3,4] | ["a", null] | "[1,\n 2,\n 3,\n 4]" | 1-2-3-4 | a | 0 | [0:3]={1,2,3,4} | [0:3]={1,2,3,4} | [5:6]={a,NULL}
4 | [] | [] | [] | "" | "" | 0 | {} | {} | {}
5 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
6 | [[1,2],[3,4]] | [[null]] | "[[1,2],\n [3,4]]" | 1-2-3-4 | "" | 0 | {{1,2},{3,4}} | {{1,2},{3,4}} | {{NULL}}
7 | [1,2,3,4,0] | [""] | "[1,\n 2,\n 3,\n 4,\n 0]" | 1-2-3-4-0 | "" | 0 | {1,2,3,4,0} | {1,2,3,4,0} | {z}
8 | [[9],[null]] | ["a", "b", ""] | "[[9],\n [null]]" | 9-* | ab | 1 | [2:3][0:0]={{9},{NULL}} | [2:3][0:0]={{9},{0}} | {a,b,z}

SELECT id, a || 5 AS after, 0 || a AS before, a || a AS twice, array_remove(a, 1), array_position(a, 2), array_position(a, 2, 2), array_positions(a, 4), width_bucket(2, a) FROM shaped WHERE id IN (1, 3, 4, 5) ORDER BY id
----
id:integer | after:integer[] | before:integer[] | twice:integer[] | array_remove:integer[] | array_position:integer | array_position:integer | array_positions:integer[] | width_bucket:integer
1 | {1,2,3,4,5} | {0,1,2,3,4} | {1,2,3,4,1,2,3,4} | {2,3,4} | 2 | 2 | {4} | 2
3 | [0:4]={1,2,3,4,5} | [0:4]={0,1,2,3,4} | [0:7]={1,2,3,4,1,2,3,4} | [0:2]={2,3,4} | 1 | NULL | {3} | 2
4 | {5} | {0} | {} | {} | NULL | NULL | {} | 0
5 | {5} | {0} | NULL | NULL | NULL | NULL | NULL | NULL

SELECT a || ARRAY[5,6] AS after, ARRAY[5,6] || a AS before, a || a AS twice, a || NULL AS same, trim_array(a, 1) FROM shaped WHERE id = 2
----
after:integer[] | before:integer[] | twice:integer[] | same:integer[] | trim_array:integer[]
{{1,2},{3,4},{5,6}} | {{5,6},{1,2},{3,4}} | {{1,2},{3,4},{1,2},{3,4}} | {{1,2},{3,4}} | {{1,2}}

SELECT a || 5 FROM shaped WHERE id = 2
----
error 22000

SELECT a || ARRAY[5] FROM shaped WHERE id = 2
----
error 2202E

SELECT array_position(a, 5) FROM shaped WHERE id = 2
----
error 0A000

SELECT array_agg(a ORDER BY id), array_agg(DISTINCT a), ARRAY(SELECT ARRAY[id, -id] FROM shaped ORDER BY id DESC LIMIT 2), ARRAY(SELECT a FROM shaped WHERE false) FROM shaped WHERE id IN (2, 6)
----
array_agg:integer[] | array_agg:integer[] | array:integer[] | array:integer[]
{{{1,2},{3,4}},{{1,2},{3,4}}} | {{{1,2},{3,4}}} | {{8,-8},{7,-7}} | {}

SELECT array_agg(a) FROM shaped WHERE id < 3
----
error 2202E

SELECT id, (SELECT array_agg(ARRAY[y.id] ORDER BY y.id) FROM shaped y WHERE y.id < x.id), ARRAY(SELECT ARRAY[y.id] FROM shaped y WHERE y.id < x.id ORDER BY y.id) FROM shaped x WHERE id < 4 ORDER BY id
----
id:integer | array_agg:integer[] | array:integer[]
1 | NULL | {}
2 | {{1}} | {{1}}
3 | {{1},{2}} | {{1},{2}}

SELECT percentile_disc('{{0},{1}}'::float8[]) WITHIN GROUP (ORDER BY id) FROM shaped
----
percentile_disc:integer[]
{{1},{8}}

SELECT json_object('{{a,1},{b,2}}'), jsonb_object('[0:0]={a}', '{1}'), '{"a":{"b":1}}'::jsonb #> '[0:1]={a,b}', (SELECT m FROM json_to_record('{"m":[[1],[2]]}') AS r(m int[]))
----
json_object:json | jsonb_object:jsonb | ?column?:jsonb | m:integer[]
{"a" : "1", "b" : "2"} | {"a": "1"} | 1 | {{1},{2}}

SELECT $1::int[] AS given, ($1::int[])[0][2] AS element
---- ["[0:0][1:2]={{1,2}}"]
given:integer[] | element:integer
[0:0][1:2]={{1,2}} | 2

-- Assignment.
UPDATE shaped SET a[6] = id, a[-1] = NULL, t[2:3] = '{x,y}' WHERE id IN (1, 3, 4, 5) RETURNING id, a, t
---- unordered
id:integer | a:integer[] | t:text[]
1 | [-1:6]={NULL,NULL,1,2,3,4,NULL,1} | {a,x,y}
3 | [-1:6]={NULL,1,2,3,4,NULL,NULL,3} | [2:6]={x,y,NULL,a,NULL}
4 | [-1:6]={NULL,NULL,NULL,NULL,NULL,NULL,NULL,4} | [2:3]={x,y}
5 | [-1:6]={NULL,NULL,NULL,NULL,NULL,NULL,NULL,5} | [2:3]={x,y}

UPDATE shaped SET a[1:2][2:] = '{8,9}', t[2][1] = t[1][1] WHERE id = 2 RETURNING a, t
----
a:integer[] | t:text[]
{{1,8},{3,9}} | {{a},{a}}

UPDATE shaped SET a[3][1] = 0 WHERE id = 2
----
error 2202E

UPDATE shaped SET a[1:3] = '{1}' WHERE id = 1
----
error 2202E

UPDATE shaped SET a[NULL] = 1 WHERE id = 1
----
error 22004

UPDATE shaped SET a[1] = 1, a = '{}'
----
error 42601

UPDATE shaped SET a[1] = now()
----
error 42804

UPDATE shaped SET id[1] = 1
----
error 42804

INSERT INTO shaped (a[2], id, a[4], t[0:0][1:2]) VALUES (2, 10, 4, '{p,q}'), (NULL, 11, 1.6, NULL) RETURNING *
---- unordered
id:integer | a:integer[] | t:text[]
10 | [2:4]={2,NULL,4} | [0:0][1:2]={{p,q}}
11 | [2:4]={NULL,NULL,2} | {}

INSERT INTO shaped (id, a[1]) SELECT 10, 7 ON CONFLICT (id) DO UPDATE SET a[1] = excluded.a[1] RETURNING a
----
a:integer[]
{7,2,NULL,4}

MERGE INTO shaped USING (VALUES (10), (12)) AS v(n) ON id = n WHEN MATCHED THEN UPDATE SET a[0] = n WHEN NOT MATCHED THEN INSERT (id, a[n]) VALUES (n, 1)
----
done MERGE 2

SELECT id, a FROM shaped WHERE id >= 10 ORDER BY id
----
id:integer | a:integer[]
10 | [0:4]={10,7,2,NULL,4}
11 | [2:4]={NULL,NULL,2}
12 | [12:12]={1}

ALTER TABLE shaped ADD m numeric[] DEFAULT '{{1.5},{NULL}}', ADD u uuid[] DEFAULT '[0:0]={00000000-0000-0000-0000-000000000001}', ADD i interval[] DEFAULT '{{1 day}}'
----
done ALTER

SELECT m, u, i, m = '{{1.5},{NULL}}' AND u = '[0:0]={00000000-0000-0000-0000-000000000001}' AND i = '{{1 day}}' AS same FROM shaped WHERE id = 1
----
m:numeric[] | u:uuid[] | i:interval[] | same:boolean
{{1.5},{NULL}} | [0:0]={00000000-0000-0000-0000-000000000001} | {{"1 day"}} | t

DROP TABLE shaped
----
done DROP

-- Keys.
CREATE TABLE array_keys (k int[] PRIMARY KEY, j jsonb[] UNIQUE)
----
done CREATE

INSERT INTO array_keys VALUES ('{1,2}', '{1}'), ('{{1,2}}', '{{1}}'), ('[0:1]={1,2}', NULL), ('{}', NULL), ('{NULL}', '{}')
----
done INSERT 5

INSERT INTO array_keys VALUES ('{{1,2}}', NULL)
----
error 23505

INSERT INTO array_keys VALUES ('{3}', '{{1.0}}')
----
error 23505

INSERT INTO array_keys VALUES ('{NULL}', '{2}'), ('{4}', '{3}') ON CONFLICT (k) DO UPDATE SET j = excluded.j
----
done INSERT 2

SELECT * FROM array_keys WHERE k IN ('{{1,2}}', '{NULL}', '{4}') ORDER BY k
----
k:integer[] | j:jsonb[]
{{1,2}} | {{1}}
{4} | {3}
{NULL} | {2}

SELECT count(*) FROM array_keys JOIN (VALUES ('{1,2}'::int[]), ('{{1,2}}'), ('{5}')) AS v(k) USING (k)
----
count:bigint
2

DROP TABLE array_keys
----
done DROP

-- The catalogs' vectors count from 0.
SELECT v::text, v[0], v[0:1] AS slice, v::int2[] AS plain, array_lower(v, 1), 5 = ANY (v) AS has, v = '4 5 6' AS same, array_position(v, 5::int2), ARRAY(SELECT unnest(v)), '1 2'::oidvector::text AS oids FROM (SELECT '4 5 6'::int2vector) AS t(v)
----
v:text | v:smallint | slice:smallint[] | plain:smallint[] | array_lower:integer | has:boolean | same:boolean | array_position:integer | array:smallint[] | oids:text
4 5 6 | 4 | {4,5} | [0:2]={4,5,6} | 0 | t | t | 1 | {4,5,6} | 1 2

SELECT pg_typeof(unnest('1 2'::oidvector))::text
----
pg_typeof:text
oid
oid
