-- Small writes and reads by a unique key, repeated so that they are bound once. Every type must pass through unchanged.
CREATE TABLE kept (
  id integer PRIMARY KEY, n bigint NOT NULL DEFAULT 0 CHECK (n < 100), twice bigint GENERATED ALWAYS AS (n * 2) STORED,
  s smallint, flag boolean, r real, d double precision, price numeric(12, 2), big numeric, t text, v varchar(5), c char(4),
  b bytea, u uuid UNIQUE, day date, at timestamp, tm time, span interval, doc jsonb, ip inet, list integer[], words text[]
)
----
done CREATE

INSERT INTO kept (id, s, flag, r, d, price, big, t, v, c, b, u, day, at, tm, span, doc, ip, list, words) VALUES
  (1, -3, true, 1.1, -0.0, -12.50, -0.000123, 'żółw', 'ab', 'x', '\x00ff', '00112233-4455-6677-8899-aabbccddeeff', '1900-01-02',
   '1960-01-01 01:02:03.456', '23:59:59', '-1 mon 2 days -00:00:00.000001', '{"a": [1, null]}', '10.0.0.1/8', '[2:3][0:1]={{1,NULL},{3,4}}', '{"",NULL}'),
  (2, 0, false, 'NaN', '-Infinity', 0, 1e40, '', '', '', '', NULL, 'infinity', '-infinity', '00:00', '0', 'null', '::1', '{}', '{a}')
----
done INSERT 2

INSERT INTO kept (id, big) VALUES (3, 'NaN'), (4, '-Infinity'), (5, 0), (6, 12345.678), (7, NULL)
----
done INSERT 5

PREPARE bump (bigint, integer) AS UPDATE kept SET n = n + $1 WHERE id = $2 RETURNING id, n, twice
----
done PREPARE

EXECUTE bump (1, 1)
----
id:integer | n:bigint | twice:bigint
1 | 1 | 2

EXECUTE bump (2, 2)
----
id:integer | n:bigint | twice:bigint
2 | 2 | 4

EXECUTE bump (3, 3)
----
id:integer | n:bigint | twice:bigint
3 | 3 | 6

EXECUTE bump (4, 4)
----
id:integer | n:bigint | twice:bigint
4 | 4 | 8

EXECUTE bump (5, 5)
----
id:integer | n:bigint | twice:bigint
5 | 5 | 10

EXECUTE bump (6, 6)
----
id:integer | n:bigint | twice:bigint
6 | 6 | 12

EXECUTE bump (7, 7)
----
id:integer | n:bigint | twice:bigint
7 | 7 | 14

EXECUTE bump (8, 1)
----
id:integer | n:bigint | twice:bigint
1 | 9 | 18

EXECUTE bump (1, 99)
----
id:integer | n:bigint | twice:bigint

EXECUTE bump (1, NULL)
----
id:integer | n:bigint | twice:bigint

EXECUTE bump (NULL, 1)
----
error 23502

EXECUTE bump (100, 1)
----
error 23514

EXECUTE bump (9223372036854775807, 1)
----
error 22003

SELECT * FROM kept ORDER BY id
----
id:integer | n:bigint | twice:bigint | s:smallint | flag:boolean | r:real | d:double | price:numeric | big:numeric | t:text | v:varchar | c:char | b:bytea | u:uuid | day:date | at:timestamp | tm:time | span:interval | doc:jsonb | ip:inet | list:integer[] | words:text[]
1 | 9 | 18 | -3 | t | 1.1 | 0 | -12.50 | -0.000123 | żółw | ab | "x   " | \x00ff | 00112233-4455-6677-8899-aabbccddeeff | 1900-01-02 | 1960-01-01 01:02:03.456 | 23:59:59 | -1 mons +2 days -00:00:00.000001 | {"a": [1, null]} | 10.0.0.1/8 | [2:3][0:1]={{1,NULL},{3,4}} | {"",NULL}
2 | 2 | 4 | 0 | f | NaN | -Infinity | 0.00 | 10000000000000000000000000000000000000000 | "" | "" | "    " | \x | NULL | infinity | -infinity | 00:00:00 | 00:00:00 | null | ::1 | {} | {a}
3 | 3 | 6 | NULL | NULL | NULL | NULL | NULL | NaN | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
4 | 4 | 8 | NULL | NULL | NULL | NULL | NULL | -Infinity | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
5 | 5 | 10 | NULL | NULL | NULL | NULL | NULL | 0 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
6 | 6 | 12 | NULL | NULL | NULL | NULL | NULL | 12345.678 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
7 | 7 | 14 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT * FROM kept WHERE id = 1
----
id:integer | n:bigint | twice:bigint | s:smallint | flag:boolean | r:real | d:double | price:numeric | big:numeric | t:text | v:varchar | c:char | b:bytea | u:uuid | day:date | at:timestamp | tm:time | span:interval | doc:jsonb | ip:inet | list:integer[] | words:text[]
1 | 9 | 18 | -3 | t | 1.1 | 0 | -12.50 | -0.000123 | żółw | ab | "x   " | \x00ff | 00112233-4455-6677-8899-aabbccddeeff | 1900-01-02 | 1960-01-01 01:02:03.456 | 23:59:59 | -1 mons +2 days -00:00:00.000001 | {"a": [1, null]} | 10.0.0.1/8 | [2:3][0:1]={{1,NULL},{3,4}} | {"",NULL}

SELECT big, price * 2, t || '!', c FROM kept WHERE 6 = id LIMIT 1
----
big:numeric | ?column?:numeric | ?column?:text | c:char
12345.678 | NULL | NULL | NULL

SELECT id FROM kept WHERE id = 1 LIMIT 0
----
id:integer

SELECT id FROM kept WHERE id = 1 OFFSET 1
----
id:integer

SELECT id FROM (SELECT id FROM kept ORDER BY id LIMIT 1) first WHERE id = 2
----
id:integer

SELECT id FROM kept WHERE id = 1 AND id = 2
----
id:integer

SELECT id FROM kept WHERE id = 4294967297
----
id:integer

SELECT id, n FROM kept WHERE u = '00112233-4455-6677-8899-AABBCCDDEEFF' FOR UPDATE
----
id:integer | n:bigint
1 | 9

SELECT 1 / (n - 9) FROM kept WHERE id = 1
----
error 22012

UPDATE kept SET t = 'no' WHERE id = 1 AND n = 0
----
done UPDATE 0

UPDATE kept SET t = CASE WHEN n > 5 THEN upper(v) ELSE (1 / (n - n))::text END, price = price / 3 WHERE id = 1 RETURNING t, price
----
t:text | price:numeric
AB | -4.17

UPDATE kept SET v = 'too long' WHERE id = 1
----
error 22001

UPDATE kept SET id = 2 WHERE id = 1
----
error 23505

UPDATE kept SET id = 8 WHERE id = 7
----
done UPDATE 1

SELECT n FROM kept WHERE id = 7
----
n:bigint

SELECT n FROM kept WHERE id = 8
----
n:bigint
7

BEGIN
----
done BEGIN

EXECUTE bump (1, 8)
----
id:integer | n:bigint | twice:bigint
8 | 8 | 16

SAVEPOINT s
----
done SAVEPOINT

DELETE FROM kept WHERE id = 8 RETURNING n
----
n:bigint
8

EXECUTE bump (1, 8)
----
id:integer | n:bigint | twice:bigint

INSERT INTO kept (id, n) VALUES (8, 50)
----
done INSERT 1

EXECUTE bump (1, 8)
----
id:integer | n:bigint | twice:bigint
8 | 51 | 102

ROLLBACK TO s
----
done ROLLBACK

EXECUTE bump (1, 8)
----
id:integer | n:bigint | twice:bigint
8 | 9 | 18

COMMIT
----
done COMMIT

-- A binding does not outlast a definition, and a row may be older than a column.
ALTER TABLE kept ADD later integer DEFAULT 7
----
done ALTER

ALTER TABLE kept ADD CHECK (n <> 20)
----
done ALTER

EXECUTE bump (11, 1)
----
error 23514

EXECUTE bump (1, 1)
----
id:integer | n:bigint | twice:bigint
1 | 10 | 20

SELECT id, n, later FROM kept WHERE id = 2
----
id:integer | n:bigint | later:integer
2 | 2 | 7

SELECT id, n, later FROM kept WHERE id = 1
----
id:integer | n:bigint | later:integer
1 | 10 | 7

-- Rows in files, a key of two columns, and keys that do not single out a row.
CREATE TABLE filed (a integer, b text, n integer, UNIQUE (a, b))
----
done CREATE

INSERT INTO filed SELECT i / 2, (i % 2)::text, 0 FROM generate_series(0, 2999) AS series (i)
----
done INSERT 3000

CREATE UNIQUE INDEX ON filed (n) WHERE n > 5
----
done CREATE

PREPARE touch (integer, text) AS UPDATE filed SET n = n + 1 WHERE a = $1 AND b = $2
----
done PREPARE

PREPARE remove (integer, text) AS DELETE FROM filed WHERE b = $2 AND a = $1 RETURNING n
----
done PREPARE

EXECUTE touch (5, '0')
----
done UPDATE 1

EXECUTE touch (5, '1')
----
done UPDATE 1

EXECUTE touch (5, '0')
----
done UPDATE 1

EXECUTE touch (1400, '1')
----
done UPDATE 1

EXECUTE touch (5, '2')
----
done UPDATE 0

EXECUTE remove (5, '0')
----
n:integer
2

EXECUTE remove (5, '0')
----
n:integer

EXECUTE remove (6, '0')
----
n:integer
0

EXECUTE remove (6, '0')
----
n:integer

SELECT * FROM filed WHERE a = 700 AND b = '1' FOR UPDATE
----
a:integer | b:text | n:integer
700 | 1 | 0

UPDATE filed SET n = 2 WHERE n = 1
----
done UPDATE 2

SELECT n, count(*) FROM filed GROUP BY n ORDER BY n
----
n:integer | count:bigint
0 | 2996
2 | 2

CREATE TABLE logged (id bigserial PRIMARY KEY, note varchar(3) NOT NULL, amount numeric(5, 1), at timestamptz DEFAULT now(), day date)
----
done CREATE

PREPARE log (text, numeric, date) AS INSERT INTO logged (note, amount, day) VALUES ($1, $2, $3)
----
done PREPARE

EXECUTE log ('a', 1.25, '2020-01-01')
----
done INSERT 1

EXECUTE log ('b', 2.35, '2020-01-02')
----
done INSERT 1

EXECUTE log ('c', 3.45, '2020-01-03')
----
done INSERT 1

EXECUTE log ('d', 4.55, '2020-01-04')
----
done INSERT 1

EXECUTE log ('e', NULL, NULL)
----
done INSERT 1

SELECT currval('logged_id_seq')
----
currval:bigint
5

BEGIN
----
done BEGIN

EXECUTE log ('f', 5.65, '2020-01-05')
----
done INSERT 1

EXECUTE log ('g', 6.75, '2020-01-06')
----
done INSERT 1

SELECT note FROM logged WHERE at = now() ORDER BY id
----
note:varchar
f
g

COMMIT
----
done COMMIT

ALTER TABLE logged ALTER at SET DEFAULT NULL
----
done ALTER

EXECUTE log ('h', 7.85, '2020-01-07')
----
done INSERT 1

EXECUTE log ('long', 1.25, '2020-01-01')
----
error 22001

EXECUTE log (NULL, 1.25, '2020-01-01')
----
error 23502

SELECT id, note, amount, at IS NULL, day FROM logged ORDER BY id
----
id:bigint | note:varchar | amount:numeric | ?column?:boolean | day:date
1 | a | 1.3 | f | 2020-01-01
2 | b | 2.4 | f | 2020-01-02
3 | c | 3.5 | f | 2020-01-03
4 | d | 4.6 | f | 2020-01-04
5 | e | NULL | f | NULL
6 | f | 5.7 | f | 2020-01-05
7 | g | 6.8 | f | 2020-01-06
8 | h | 7.9 | t | 2020-01-07

DEALLOCATE ALL
----
done DEALLOCATE

DROP TABLE kept, filed, logged
----
done DROP
