CREATE TABLE code (id int, short char(2), long char(5), free text)
----
done CREATE

INSERT INTO code VALUES (1, 'a', 'b', 'c '), (2, NULL, 'de', NULL), (3, NULL, NULL, NULL), (4, 'a', 'a', '')
----
done INSERT 4

-- Where lengths mix, each value keeps its own padding.
SELECT coalesce(short, long, '? '), CASE WHEN id < 2 THEN short ELSE long END, greatest(short, long), nullif(coalesce(short, long), 'de') FROM code ORDER BY id
----
coalesce:char | long:char | greatest:char | nullif:char
"a " | "a " | "b    " | "a "
"de   " | "de   " | "de   " | NULL
"? " | NULL | NULL | NULL
"a " | "a    " | "a " | "a "

SELECT concat(coalesce(long, ''), '.'), format('%s.', coalesce(short, 'x ')), octet_length(coalesce(short, long)), coalesce(long, '') LIKE 'b', length(coalesce(long, '')), coalesce(long, '') || '.' FROM code ORDER BY id
----
concat:text | format:text | octet_length:integer | ?column?:boolean | length:integer | ?column?:text
b    . | a . | 2 | f | 1 | b.
de   . | x . | 5 | f | 2 | de.
. | x . | NULL | f | 0 | .
a    . | a . | 2 | f | 1 | a.

SELECT concat(coalesce('xy'::char(4), 'z'), '.'), 'x  '::bpchar, concat(free::bpchar, '.'), (SELECT coalesce(long, '') FROM code WHERE id = 2) FROM code WHERE id = 1
----
concat:text | bpchar:char | concat:text | coalesce:char
xy  . | "x  " | c . | "de   "

SELECT id, short FROM code UNION ALL SELECT id + 4, long FROM code ORDER BY 1
----
id:integer | short:char
1 | "a "
2 | NULL
3 | NULL
4 | "a "
5 | "b    "
6 | "de   "
7 | NULL
8 | "a    "

SELECT coalesce(long, 'none') AS c, count(*) FROM code GROUP BY 1 ORDER BY 1
----
c:char | count:bigint
"a    " | 1
"b    " | 1
"de   " | 1
none | 1

SELECT concat(s.c, '.') FROM code LEFT JOIN (SELECT id, coalesce(short, long) AS c FROM code WHERE id > 1 ORDER BY id LIMIT 2) s USING (id) ORDER BY id
----
concat:text
.
de   .
.
.

VALUES ('a'::char(2)), ('b'::char(3)), ('c ')
----
column1:char
"a "
"b  "
"c "

WITH c AS MATERIALIZED (SELECT id, coalesce(short, long) AS v FROM code) SELECT v, lag(v) OVER (ORDER BY id), (SELECT max(v) FROM c) FROM c ORDER BY id
----
v:char | lag:char | max:char
"a " | NULL | "de   "
"de   " | "a " | "de   "
NULL | "de   " | "de   "
"a " | NULL | "de   "

SELECT to_json(coalesce(long, ''))::text FROM code ORDER BY id
----
to_json:text
"\"b    \""
"\"de   \""
"\"\""
"\"a    \""

-- Padding still makes no value differ.
SELECT count(DISTINCT c) FROM (SELECT short AS c FROM code UNION ALL SELECT long FROM code) s
----
count:bigint
3

-- Padding comes through set operations, grouping sets, outer queries and joins.
SELECT short FROM code EXCEPT SELECT long FROM code WHERE id < 3 ORDER BY 1
----
short:char
"a "
NULL

SELECT concat(c, '.') FROM (SELECT long AS c FROM code INTERSECT ALL SELECT short FROM code) s ORDER BY 1
----
concat:text
.
a    .

SELECT concat(c, '.'), count(*) FROM (SELECT coalesce(long, '') AS c FROM code) s GROUP BY ROLLUP (c) ORDER BY 1, 2
----
concat:text | count:bigint
. | 1
. | 4
a    . | 1
b    . | 1
de   . | 1

SELECT (SELECT concat(s.c, '.') FROM code WHERE id = 1), (SELECT s.c) FROM (SELECT id, coalesce(short, long) AS c FROM code) s ORDER BY id
----
concat:text | c:char
a . | "a "
de   . | "de   "
. | NULL
a . | "a "

SELECT l.t, g FROM (SELECT id, coalesce(short, long) AS c FROM code) s, LATERAL (SELECT concat(s.c, '.') AS t) l, generate_series(5, octet_length(s.c)) g ORDER BY id
----
t:text | g:integer
de   . | 5

SELECT s.id, o.id FROM (SELECT id, coalesce(short, long) AS c FROM code) s LEFT JOIN code o ON octet_length(s.c) = o.id ORDER BY 1
----
id:integer | id:integer
1 | 2
2 | NULL
3 | NULL
4 | 2

SELECT array_agg(long ORDER BY id), array_agg(coalesce(long::char(1), 'zz') ORDER BY id), ARRAY['a'::bpchar, 'bc'] FROM code
----
array_agg:char[] | array_agg:char[] | array:char[]
{"b    ","de   ",NULL,"a    "} | {b,d,zz,a} | {a,bc}

SELECT id, long = ANY (ARRAY[short, 'b  '::bpchar]), long = ANY ('{"de "}') FROM code ORDER BY id
----
id:integer | ?column?:boolean | ?column?:boolean
1 | t | f
2 | NULL | t
3 | NULL | NULL
4 | t | f

-- Where it could not be kept, it is refused.
SELECT ARRAY[short, long] FROM code
---- refused

SELECT array_agg(coalesce(short, long)) FROM code
---- refused

SELECT ARRAY(SELECT coalesce(short, long) FROM code)
---- refused

SELECT ARRAY[free]::text[]::bpchar[], '{"a "}'::bpchar[] FROM code
---- refused

SELECT array_agg(long) || array_agg(short) FROM code
---- refused

SELECT coalesce(short, long) FROM code EXCEPT SELECT 'de'
---- refused

WITH RECURSIVE r (n, c) AS (SELECT 1, 'a '::bpchar UNION ALL SELECT n + 1, c FROM r WHERE n < 2) SELECT c FROM r
---- refused

CREATE TABLE loose (c bpchar, a bpchar[])
----
done CREATE

INSERT INTO loose VALUES ('a', '{b}'), (NULL, NULL)
----
done INSERT 2

UPDATE loose SET c = c || 'b'
----
done UPDATE 2

SELECT * FROM loose ORDER BY c
----
c:char | a:char[]
ab | {b}
NULL | NULL

INSERT INTO loose (c) VALUES ('a ')
---- refused

INSERT INTO loose (a) VALUES ('{"a "}')
---- refused

INSERT INTO loose (c) SELECT long FROM code
---- refused

UPDATE loose SET c = 'x' || repeat(' ', length(c))
---- refused

CREATE TEMP TABLE mixed AS SELECT coalesce(short, long) FROM code
---- refused

ALTER TABLE loose ADD COLUMN d bpchar DEFAULT 'a '
---- refused

DROP TABLE loose
----
done DROP

DROP TABLE code
----
done DROP

-- Constants that differ only in their padding are two expressions.
SELECT octet_length(max('a '::bpchar)), octet_length(max('a'::bpchar))
----
octet_length:integer | octet_length:integer
2 | 1
