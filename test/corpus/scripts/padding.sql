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

DROP TABLE code
----
done DROP
