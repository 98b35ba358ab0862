CREATE TYPE tone AS ENUM ('low', 'high')
----
done CREATE

CREATE TYPE pair AS (n int, s text)
----
done CREATE

CREATE TYPE wide AS (b bool, i2 smallint, i8 bigint, r real, f float8, d numeric(6,2), x numeric, v varchar(3), c char(3), day date, t time(0), ts timestamp, tz timestamptz, span interval, u uuid, raw bytea, doc jsonb, ip inet, tone tone, ns int[], p pair, ps pair[], during tstzrange)
----
done CREATE

CREATE TYPE twice AS (a int, a int)
----
error 42701

CREATE TYPE loose AS (a record)
----
error 42P16

SELECT ROW(1, 'a b')::pair, '( 2,"q""x")'::pair AS quoted, '(,)'::pair AS nulls, '(3,"")'::pair AS empty, (4, NULL)::pair IS NULL AS half, '(,)'::pair IS NULL AS whole, NULL::pair IS NOT NULL AS none
----
row:pair | quoted:pair | nulls:pair | empty:pair | half:boolean | whole:boolean | none:boolean
(1,"a b") | (2,"q""x") | (,) | (3,"") | f | t | f

SELECT '(1)'::pair
----
error 22P02

SELECT '(x,y)'::pair
----
error 22P02

SELECT ROW(1, 2, 3)::pair
----
error 42846

SELECT '(1,2)'::record
----
error 0A000

CREATE TABLE held (p pair PRIMARY KEY, w wide, ps pair[] DEFAULT '{"(0,z)"}')
----
done CREATE

INSERT INTO held (p, w) VALUES ((1, 'a'), '(yes,1,2,-0,1e300,1.005,2.5,abc,a,2024-01-02,10:00:00.7,2024-01-02 03:04,2024-06-01 12:00+02,1 day 2 hours,A0EEBC999C0B4EF8BB6D6BB9BD380A11,\\x00ff,"{""a"": 1.0}",10.0.0.1/8,high,"[0:1]={1,NULL}","(1,x)","{""(2,y)"",NULL}","[2024-01-01 00:00+00,)")'), ((1, NULL), NULL), ((-5, 'b'), NULL), ((NULL, 'c'), NULL)
----
done INSERT 4

INSERT INTO held (p) VALUES ('(1,)')
----
error 23505

INSERT INTO held (p.s, p.n, w.p.n, w.ns[1]) VALUES ('parts', 10, 3, 4)
----
done INSERT 1

SELECT * FROM held ORDER BY p
----
p:pair | w:wide | ps:pair[]
(-5,b) | NULL | {"(0,z)"}
(1,a) | (t,1,2,-0,1e+300,1.01,2.5,abc,"a  ",2024-01-02,10:00:01,"2024-01-02 03:04:00","2024-06-01 10:00:00+00","1 day 02:00:00",a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,"\\x00ff","{""a"": 1.0}",10.0.0.1/8,high,"[0:1]={1,NULL}","(1,x)","{""(2,y)"",NULL}","[""2024-01-01 00:00:00+00"",)") | {"(0,z)"}
(1,) | NULL | {"(0,z)"}
(10,parts) | (,,,,,,,,,,,,,,,,,,,{4},"(3,)",,) | {"(0,z)"}
(,c) | NULL | {"(0,z)"}

SELECT (w).* FROM held WHERE p = (1, 'a')::pair
----
b:boolean | i2:smallint | i8:bigint | r:real | f:double | d:numeric | x:numeric | v:varchar | c:char | day:date | t:time | ts:timestamp | tz:timestamptz | span:interval | u:uuid | raw:bytea | doc:jsonb | ip:inet | tone:tone | ns:integer[] | p:pair | ps:pair[] | during:tstzrange
t | 1 | 2 | -0 | 1e+300 | 1.01 | 2.5 | abc | "a  " | 2024-01-02 | 10:00:01 | 2024-01-02 03:04:00 | 2024-06-01 10:00:00+00 | 1 day 02:00:00 | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | \x00ff | {"a": 1.0} | 10.0.0.1/8 | high | [0:1]={1,NULL} | (1,x) | {"(2,y)",NULL} | ["2024-01-01 00:00:00+00",)

SELECT to_json(w), to_jsonb(held) AS doc FROM held WHERE (p).s = 'a'
----
to_json:json | doc:jsonb
{"b":true,"i2":1,"i8":2,"r":-0,"f":1e+300,"d":1.01,"x":2.5,"v":"abc","c":"a  ","day":"2024-01-02","t":"10:00:01","ts":"2024-01-02T03:04:00","tz":"2024-06-01T10:00:00+00:00","span":"1 day 02:00:00","u":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","raw":"\\x00ff","doc":{"a": 1.0},"ip":"10.0.0.1/8","tone":"high","ns":[1,null],"p":{"n":1,"s":"x"},"ps":[{"n":2,"s":"y"},null],"during":"[\"2024-01-01 00:00:00+00\",)"} | {"p": {"n": 1, "s": "a"}, "w": {"b": true, "c": "a  ", "d": 1.01, "f": 1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000, "p": {"n": 1, "s": "x"}, "r": 0, "t": "10:00:01", "u": "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "v": "abc", "x": 2.5, "i2": 1, "i8": 2, "ip": "10.0.0.1/8", "ns": [1, null], "ps": [{"n": 2, "s": "y"}, null], "ts": "2024-01-02T03:04:00", "tz": "2024-06-01T10:00:00+00:00", "day": "2024-01-02", "doc": {"a": 1.0}, "raw": "\\x00ff", "span": "1 day 02:00:00", "tone": "high", "during": "[\"2024-01-01 00:00:00+00\",)"}, "ps": [{"n": 0, "s": "z"}]}

SET TIME ZONE 'Asia/Tokyo'
----
done SET

SELECT w, (w).tz::text, json_agg(w) OVER () FROM held WHERE (p).s = 'a'
----
w:wide | tz:text | json_agg:json
(t,1,2,-0,1e+300,1.01,2.5,abc,"a  ",2024-01-02,10:00:01,"2024-01-02 03:04:00","2024-06-01 19:00:00+09","1 day 02:00:00",a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,"\\x00ff","{""a"": 1.0}",10.0.0.1/8,high,"[0:1]={1,NULL}","(1,x)","{""(2,y)"",NULL}","[""2024-01-01 09:00:00+09"",)") | 2024-06-01 19:00:00+09 | [{"b":true,"i2":1,"i8":2,"r":-0,"f":1e+300,"d":1.01,"x":2.5,"v":"abc","c":"a  ","day":"2024-01-02","t":"10:00:01","ts":"2024-01-02T03:04:00","tz":"2024-06-01T19:00:00+09:00","span":"1 day 02:00:00","u":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","raw":"\\x00ff","doc":{"a": 1.0},"ip":"10.0.0.1/8","tone":"high","ns":[1,null],"p":{"n":1,"s":"x"},"ps":[{"n":2,"s":"y"},null],"during":"[\"2024-01-01 09:00:00+09\",)"}]

SELECT (json_populate_record(NULL::wide, '{"tz": "2024-01-01 09:00"}')).tz::text
----
tz:text
2024-01-01 09:00:00+09

RESET TIME ZONE
----
done RESET

SELECT p FROM held WHERE p > ROW(1, 'a'::text) ORDER BY p DESC
----
p:pair
(,c)
(10,parts)
(1,)

SELECT p FROM held WHERE p IN ((1, 'a')::pair, '(-5,b)') OR p = ANY (ARRAY[(10, 'parts')]::pair[]) ORDER BY 1
----
p:pair
(-5,b)
(1,a)
(10,parts)

SELECT a.p, b.p AS other FROM held a JOIN held b ON a.p = b.p WHERE (a.p).n = 1 ORDER BY 1
----
p:pair | other:pair
(1,a) | (1,a)
(1,) | (1,)

UPDATE held SET p.s = 'moved', w.p.s = 'deep', w.p.n = 7, w.v = 'xy', ps[1].s = 'item' WHERE (p).n = -5 RETURNING *
----
p:pair | w:wide | ps:pair[]
(-5,moved) | (,,,,,,,xy,,,,,,,,,,,,,"(7,deep)",,) | {"(0,item)"}

UPDATE held SET w.v = 'long'
----
error 22001

UPDATE held SET w.nothing = 1
----
error 42703

UPDATE held SET p.n.x = 1
----
error 42804

SELECT (ps[1]).s, ps[1].n, u.* FROM held, unnest(ps) WITH ORDINALITY u WHERE (p).n = -5
----
s:text | n:integer | n:integer | s:text | ordinality:bigint
item | 0 | 0 | item | 1

SELECT array_agg(p ORDER BY p), count(DISTINCT p), count(w) AS filled FROM held
----
array_agg:pair[] | count:bigint | filled:bigint
{"(-5,moved)","(1,a)","(1,)","(10,parts)","(,c)"} | 5 | 3

SELECT ROW(0::float8, 1.0, interval '1 day', 'a'::char(3))::text, r, count(*) FROM (VALUES (ROW(1.5, 'NaN'::float8)), (ROW(-10.25, 1::float8)), (ROW(1.5, 2::float8)), (ROW(1.5, 'NaN'::float8)), (NULL)) v(r) GROUP BY r ORDER BY r
----
row:text | r:record | count:bigint
(0,1.0,"1 day","a  ") | (-10.25,1) | 1
(0,1.0,"1 day","a  ") | (1.5,2) | 1
(0,1.0,"1 day","a  ") | (1.5,NaN) | 2
(0,1.0,"1 day","a  ") | NULL | 1

SELECT a = b FROM (SELECT ROW(0::float8, 1.0, interval '1 day', '1.0'::jsonb) a, ROW('-0'::float8, 1.00, interval '24 hours', '1'::jsonb) b) s
----
?column?:boolean
t

SELECT ROW(1, 'a')::pair = ROW(1::bigint, 'a'::text)
----
error 42804

SELECT a *= b AS same, a = b AS equal, a *< b AS less FROM (SELECT ROW(0::float8, 'a'::text) a, ROW('-0'::float8, 'a'::text) b) s
----
same:boolean | equal:boolean | less:boolean
f | t | t

CREATE VIEW highs AS SELECT p FROM held WHERE w <> '(,,,,,,,,,,,,,,,,,,high,,,,)'::wide
----
done CREATE

ALTER TYPE tone RENAME VALUE 'high' TO 'top'
----
done ALTER

SELECT (w).tone, (SELECT count(*) FROM highs) FROM held WHERE (p).s = 'a'
----
tone:tone | count:bigint
top | 3

DROP VIEW highs
----
done DROP

DROP TYPE tone
----
error 2BP01

ALTER TABLE held ALTER ps DROP DEFAULT
----
done ALTER

ALTER TYPE pair ADD ATTRIBUTE extra date
----
done ALTER

ALTER TYPE pair RENAME ATTRIBUTE s TO label
----
done ALTER

ALTER TYPE pair RENAME TO triple
----
done ALTER

INSERT INTO held (p) VALUES ('(1,a,)')
----
error 23505

SELECT p, (p).label, (w).p AS within, ps, pg_typeof(p)::text FROM held WHERE p = '(1,a,)'::triple
----
p:triple | label:text | within:triple | ps:triple[] | pg_typeof:text
(1,a,) | a | (1,x,) | {"(0,z,)"} | triple

ALTER TYPE triple ADD ATTRIBUTE again wide
----
error 42P16

SELECT t.typtype::text, c.relkind::text, a.attname::text, format_type(a.atttypid, a.atttypmod), t.typarray::regtype::text FROM pg_type t JOIN pg_class c ON c.oid = t.typrelid AND c.reltype = t.oid JOIN pg_attribute a ON a.attrelid = c.oid WHERE t.typname IN ('triple', 'held') AND a.attnum > 0 ORDER BY 2, a.attnum
----
typtype:text | relkind:text | attname:text | format_type:text | typarray:text
c | c | n | integer | triple[]
c | c | label | text | triple[]
c | c | extra | date | triple[]
c | r | p | triple | held[]
c | r | w | wide | held[]
c | r | ps | triple[] | held[]

DROP TABLE held
----
done DROP

ALTER TYPE triple DROP ATTRIBUTE extra, ALTER ATTRIBUTE n TYPE numeric(4,1)
----
done ALTER

SELECT (1, 'a')::triple
----
row:triple
(1.0,a)

CREATE DOMAIN small AS int NOT NULL CHECK (VALUE < 10)
----
done CREATE

CREATE TYPE ruled AS (n small, m int[])
----
done CREATE

SELECT ROW(11, NULL)::ruled
----
error 23514

CREATE TABLE rules (r ruled, doc jsonb)
----
done CREATE

INSERT INTO rules VALUES ('(,)')
----
error 23502

INSERT INTO rules VALUES (NULL, NULL), ('(1,)', '{"a": [1]}')
----
done INSERT 2

UPDATE rules SET r.n = 12
----
error 23514

UPDATE rules SET doc['a'][3] = '4', doc['b']['c'][1] = '"x"', doc['z'] = NULL
----
done UPDATE 2

SELECT * FROM rules ORDER BY r
----
r:ruled | doc:jsonb
(1,) | {"a": [1, null, null, 4], "b": {"c": [null, "x"]}, "z": null}
NULL | {"a": [null, null, null, 4], "b": {"c": [null, "x"]}, "z": null}

UPDATE rules SET doc['a'][-9] = '1'
----
error 22023

UPDATE rules SET doc['z']['y'] = '1'
----
error 22023

SELECT * FROM json_populate_record(NULL::ruled, '{"n": 1, "m": [[1, "2"], [null, 4]], "x": 1}')
----
n:integer | m:integer[]
1 | {{1,2},{NULL,4}}

SELECT * FROM jsonb_populate_record(NULL::ruled, '{"m": [1]}')
----
error 23502

SELECT * FROM jsonb_populate_recordset((5, 'kept')::triple, '[{"n": 1}, {"label": null}]')
----
n:numeric | label:text
1.0 | kept
5.0 | NULL

SELECT * FROM json_populate_record(NULL::record, '{"a": 1, "t": {"n": 2}}') AS r(a int, t triple)
----
a:integer | t:triple
1 | (2.0,)

SELECT * FROM jsonb_to_record('{"ts": [{"n": 2}, null], "t": "(1,b)"}') AS r(ts triple[], t triple)
----
ts:triple[] | t:triple
{"(2.0,)",NULL} | (1.0,b)

SELECT json_populate_record(NULL::record, '{}')
----
error 0A000

DROP TABLE rules
----
done DROP

DROP TYPE ruled, wide, triple, tone
----
done DROP

DROP DOMAIN small
----
done DROP
