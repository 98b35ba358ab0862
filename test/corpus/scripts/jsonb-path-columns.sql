-- Enough rows for every shard's segment to keep paths as columns.
CREATE TABLE events (n int, doc jsonb)
----
done CREATE

INSERT INTO events SELECT n, CASE n % 500 WHEN 1 THEN NULL WHEN 2 THEN '[{"kind": "a"}]' WHEN 3 THEN '"kind"' ELSE jsonb_build_object('kind', (ARRAY['a', 'b', 'é"'])[n % 3 + 1], 'user', jsonb_build_object('id', n, 'age', n % 90, 'big', n * 1000000::bigint, 'ok', n % 4 = 0, '0', n % 2), 'price', (n % 8 * 0.25)::numeric(4,2), 'maybe', nullif(n % 5, 0), 'digits', ' ' || n % 7, 'value', CASE WHEN n % 3 = 0 THEN to_jsonb(n % 10) WHEN n % 3 = 1 THEN '"x"' ELSE (ARRAY['"3"', 'null', '[3]', '{"a": 3}', 'true', '3.0', '{}']::jsonb[])[n % 7 + 1] END, 'list', jsonb_build_array(n % 2, 5), 'rare' || n % 100, n % 3) END FROM generate_series(1, 9000) n
----
done INSERT 9000

-- These are too few, so their paths are computed.
INSERT INTO events VALUES (-1, '{"kind": "a", "user": {"id": "17", "age": 3, "ok": "true"}, "price": 1, "value": 4}'), (-2, '{"kind": null, "user": [{"id": 1}, 1]}')
----
done INSERT 2

SELECT doc ->> 'kind', count(*), sum((doc -> 'user' ->> 'age')::int), count(doc ->> 'maybe') FROM events GROUP BY 1 ORDER BY 1
----
?column?:text | count:bigint | sum:bigint | count:bigint
a | 2983 | 129747 | 2382
b | 2982 | 132744 | 2382
é" | 2982 | 135744 | 2382
NULL | 55 | NULL | 0

SELECT doc ->> 'value', jsonb_typeof(doc -> 'value'), count(*) FROM events WHERE n % 3 > 0 OR n < 0 GROUP BY 1, 2 ORDER BY 1, 2
----
?column?:text | jsonb_typeof:text | count:bigint
3 | string | 426
3.0 | number | 427
4 | number | 1
[3] | array | 426
true | boolean | 427
x | string | 2982
{"a": 3} | object | 425
{} | object | 425
NULL | null | 426
NULL | NULL | 37

SELECT n, doc -> 'kind', doc #> '{user,id}', doc #>> '{user,id}', doc['user']['ok'], doc -> 'price', doc -> 'maybe', doc -> 'value', doc -> 'user' ->> '0', doc #>> '{user,0}', doc #>> '{list,1}', doc ->> 'rare5', doc -> 'no' -> 'such' FROM events WHERE n < 7 ORDER BY n
----
n:integer | ?column?:jsonb | ?column?:jsonb | ?column?:text | doc:jsonb | ?column?:jsonb | ?column?:jsonb | ?column?:jsonb | ?column?:text | ?column?:text | ?column?:text | ?column?:text | ?column?:jsonb
-2 | null | NULL | NULL | NULL | NULL | NULL | NULL | NULL | {"id": 1} | NULL | NULL | NULL
-1 | "\"a\"" | "\"17\"" | 17 | "\"true\"" | 1 | NULL | 4 | NULL | NULL | NULL | NULL | NULL
1 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
2 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
4 | "\"b\"" | 4 | 4 | true | 1.00 | 4 | "\"x\"" | 0 | 0 | 5 | NULL | NULL
5 | "\"é\\\"\"" | 5 | 5 | false | 1.25 | null | 3.0 | 1 | 1 | 5 | 2 | NULL
6 | "\"a\"" | 6 | 6 | false | 1.50 | 1 | 6 | 0 | 0 | 5 | NULL | NULL

SELECT count(doc -> 'maybe'), count(doc ->> 'maybe'), count(doc -> 'user'), count(DISTINCT doc -> 'price'), sum((doc ->> 'price')::numeric(6,2)) FROM events
----
count:bigint | count:bigint | count:bigint | count:bigint | sum:numeric
8946 | 7146 | 8948 | 8 | 7822.00

SELECT min((doc #>> '{user,id}')::int), max((doc #>> '{user,big}')::bigint), count((doc ->> 'maybe')::smallint) FROM events
----
min:integer | max:bigint | count:bigint
4 | 9000000000 | 7146

SELECT count(DISTINCT (doc -> 'user' ->> 'age')::int) FROM events
----
count:bigint
90

SELECT (doc ->> 'digits')::int, count(*) FROM events GROUP BY 1 ORDER BY 1
----
int4:integer | count:bigint
0 | 1278
1 | 1278
2 | 1278
3 | 1278
4 | 1278
5 | 1278
6 | 1278
NULL | 56

SELECT n FROM events WHERE (doc -> 'user' ->> 'id')::int IN (17, 8999) ORDER BY n
----
n:integer
-1
17
8999

SELECT n FROM events WHERE doc -> 'user' ->> 'id' = '17' ORDER BY n
----
n:integer
-1
17

SELECT count(*) FROM events WHERE doc -> 'user' ->> 'id' > '8' AND doc ->> 'kind' IN ('b', 'é"')
----
count:bigint
809

SELECT count(*) FILTER (WHERE doc ->> 'maybe' IS NULL), count(*) FILTER (WHERE doc -> 'maybe' IS NULL), count(*) FILTER (WHERE doc -> 'price' = '0.5') FROM events
----
count:bigint | count:bigint | count:bigint
1856 | 56 | 1116

SELECT count(*) FROM events WHERE doc ->> 'rare5' IS NOT NULL
----
count:bigint
90

SELECT count(*) FROM events WHERE doc ->> 'kind' IS NULL
----
count:bigint
55

SELECT sum((doc -> 'price')::int), count(*) FILTER (WHERE doc['user']['ok']::boolean) FROM events WHERE n > 0
----
sum:bigint | count:bigint
8937 | 2250

-- A cast fails only for a row that the other tests keep.
SELECT sum((doc ->> 'value')::int) FROM events WHERE doc ->> 'kind' = 'a'
----
sum:bigint
13468

SELECT count(*) FROM events WHERE doc ->> 'kind' = 'a' AND (doc ->> 'value')::int > 3
----
count:bigint
1801

SELECT sum((doc ->> 'value')::int) FROM events WHERE n % 3 = 0
----
sum:bigint
13464

SELECT sum((doc ->> 'value')::int) FILTER (WHERE n % 3 = 0) FROM events
----
sum:bigint
13464

SELECT count(*) FROM events WHERE (doc -> 'user' ->> 'id')::int < 2000 AND (doc -> 'user' ->> 'big')::int > 5000000
----
count:bigint
1985

SELECT count(*) FROM events WHERE (doc ->> 'value')::int > 3
----
error 22P02

SELECT sum((doc ->> 'price')::int) FROM events
----
error 22P02

SELECT max((doc -> 'user' ->> 'big')::int) FROM events
----
error 22003

SELECT sum((doc -> 'maybe')::int) FROM events
----
error 22023

SELECT sum((doc -> 'digits')::int) FROM events
----
error 22023

-- Containment.
SELECT count(*) FROM events WHERE doc @> '{"kind": "a", "user": {"ok": true}}'
----
count:bigint
750

SELECT count(*) FROM events WHERE doc @> '{"price": 1}'
----
count:bigint
1126

SELECT count(*) FROM events WHERE doc @> '{"price": 0, "maybe": 4}'
----
count:bigint
225

SELECT count(*) FROM events WHERE doc @> '{"value": true}'
----
count:bigint
427

SELECT n FROM events WHERE doc @> '{"user": {"id": 17}}'
----
n:integer
17

SELECT count(*) FROM events WHERE doc @> '{"user": {"ok": "true"}}'
----
count:bigint
1

SELECT count(*) FROM events WHERE doc @> '{"kind": 1}'
----
count:bigint
0

SELECT count(*) FROM events WHERE NOT doc @> '{"kind": "a"}'
----
count:bigint
6001

SELECT count(*) FROM events WHERE doc @> '{"value": "3"}'
----
count:bigint
426

SELECT count(*) FROM events WHERE doc @> '{"value": 3}'
----
count:bigint
721

SELECT count(*) FROM events WHERE doc @> '{"value": 3.00}'
----
count:bigint
721

SELECT count(*) FROM events WHERE doc @> '{"value": {}, "list": [1]}'
----
count:bigint
424

SELECT count(*) FROM events WHERE doc @> '{"maybe": null, "price": 0.5}'
----
count:bigint
225

SELECT count(*) FROM events WHERE doc @> '{"list": 5}'
----
count:bigint
0

SELECT n FROM events WHERE doc -> 'user' @> '{"id": "17"}'
----
n:integer
-1

-- Through subqueries and joins.
SELECT u ->> 'age', count(*) FROM (SELECT doc -> 'user' AS u FROM events ORDER BY n LIMIT 7) s GROUP BY 1 ORDER BY 1
----
?column?:text | count:bigint
3 | 1
4 | 1
5 | 1
NULL | 4

SELECT a.n, b.doc ->> 'kind', b.doc -> 'user' -> 'age' FROM events a LEFT JOIN events b ON b.n = (a.doc -> 'user' ->> 'id')::int + 8995 WHERE a.n BETWEEN 3 AND 6 ORDER BY 1
----
n:integer | ?column?:text | ?column?:jsonb
3 | NULL | NULL
4 | é" | 89
5 | a | 0
6 | NULL | NULL

SELECT n, (SELECT count(*) FROM events b WHERE b.doc ->> 'maybe' = a.doc ->> 'maybe') FROM events a WHERE n IN (4, 5) ORDER BY n
----
n:integer | count:bigint
4 | 1800
5 | 0

SELECT a.doc ->> 'kind', b.doc ->> 'maybe', count(*), sum((b.doc -> 'user' ->> 'age')::int) FROM events a FULL JOIN events b ON a.doc -> 'user' ->> 'id' = b.doc -> 'user' ->> 'age' WHERE a.doc ->> 'kind' IS DISTINCT FROM 'b' GROUP BY 1, 2 ORDER BY 1, 2
----
?column?:text | ?column?:text | count:bigint | sum:bigint
a | 1 | 594 | 25794
a | 2 | 694 | 31148
a | 3 | 496 | 23808
a | 4 | 600 | 27900
a | NULL | 3454 | 22500
é" | 1 | 594 | 28854
é" | 2 | 496 | 23312
é" | 3 | 594 | 26982
é" | 4 | 600 | 30900
é" | NULL | 3553 | 25500
NULL | 1 | 98 | 98
NULL | 2 | 98 | 196
NULL | 3 | 98 | 294
NULL | NULL | 211 | 3

SELECT n, doc -> 'price', rank() OVER (PARTITION BY doc ->> 'kind' ORDER BY n), lag(doc ->> 'maybe') OVER (ORDER BY n) FROM events WHERE n < 6 ORDER BY n
----
n:integer | ?column?:jsonb | rank:bigint | lag:text
-2 | NULL | 1 | NULL
-1 | 1 | 1 | NULL
1 | NULL | 2 | NULL
2 | NULL | 3 | NULL
3 | NULL | 4 | NULL
4 | 1.00 | 1 | NULL
5 | 1.25 | 1 | 4

SELECT a.n, l.kind, a.doc ->> 'kind' FROM events a LEFT JOIN LATERAL (SELECT b.doc ->> 'kind' AS kind FROM events b WHERE b.n > (a.doc -> 'user' ->> 'id')::int ORDER BY b.n LIMIT 1) l ON true WHERE a.n BETWEEN 3 AND 6 AND NOT EXISTS (SELECT FROM events c WHERE c.doc ->> 'maybe' = a.doc ->> 'maybe' AND c.n = 4) ORDER BY 1
----
n:integer | kind:text | ?column?:text
3 | NULL | NULL
5 | a | é"
6 | b | a

DELETE FROM events WHERE doc ->> 'kind' = 'b' AND n > 100
----
done DELETE 2949

UPDATE events SET doc = jsonb_set(doc, '{kind}', '"c"') WHERE (doc -> 'user' ->> 'age')::int >= 30
----
done UPDATE 3996

ALTER TABLE events ADD extra jsonb DEFAULT '{"a": {"b": 7}}', ADD absent jsonb
----
done ALTER

SELECT doc ->> 'kind', extra -> 'a' ->> 'b', extra -> 'a', absent ->> 'a', count(*), sum((extra #>> '{a,b}')::int) FROM events GROUP BY 1, 2, 3, 4 ORDER BY 1
----
?column?:text | ?column?:text | ?column?:jsonb | ?column?:text | count:bigint | sum:bigint
a | 7 | {"b": 7} | NULL | 995 | 6965
b | 7 | {"b": 7} | NULL | 13 | 91
c | 7 | {"b": 7} | NULL | 3996 | 27972
é" | 7 | {"b": 7} | NULL | 994 | 6958
NULL | 7 | {"b": 7} | NULL | 55 | 385

CREATE TABLE parted (n int, doc jsonb) PARTITION BY RANGE (n)
----
done CREATE

CREATE TABLE early PARTITION OF parted FOR VALUES FROM (MINVALUE) TO (100)
----
done CREATE

CREATE TABLE late PARTITION OF parted DEFAULT
----
done CREATE

INSERT INTO parted SELECT n, doc FROM events
----
done INSERT 6053

SELECT doc ->> 'kind', count(*), sum((doc #>> '{user,age}')::int) FROM parted WHERE (doc #>> '{user,id}')::int > 50 GROUP BY 1 ORDER BY 1
----
?column?:text | count:bigint | sum:bigint
a | 986 | 13296
b | 4 | 22
c | 3975 | 236982
é" | 985 | 15275

DROP TABLE events, parted
----
done DROP
