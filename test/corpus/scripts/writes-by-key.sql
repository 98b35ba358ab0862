-- Small writes and reads by a unique key, repeated so that they are bound once. Every type must pass through unchanged.
CREATE TABLE kept (
  id integer PRIMARY KEY, n bigint NOT NULL DEFAULT 0 CHECK (n < 100), twice bigint GENERATED ALWAYS AS (n * 2) STORED,
  s smallint, flag boolean, r real, d double precision, price numeric(12, 2), big numeric, t text, v varchar(5), c char(4),
  b bytea, u uuid UNIQUE, day date, at timestamp, tm time, span interval, doc jsonb, ip inet, list integer[], words text[]
)

INSERT INTO kept (id, s, flag, r, d, price, big, t, v, c, b, u, day, at, tm, span, doc, ip, list, words) VALUES
  (1, -3, true, 1.1, -0.0, -12.50, -0.000123, 'żółw', 'ab', 'x', '\x00ff', '00112233-4455-6677-8899-aabbccddeeff', '1900-01-02',
   '1960-01-01 01:02:03.456', '23:59:59', '-1 mon 2 days -00:00:00.000001', '{"a": [1, null]}', '10.0.0.1/8', '[2:3][0:1]={{1,NULL},{3,4}}', '{"",NULL}'),
  (2, 0, false, 'NaN', '-Infinity', 0, 1e40, '', '', '', '', NULL, 'infinity', '-infinity', '00:00', '0', 'null', '::1', '{}', '{a}')

INSERT INTO kept (id, big) VALUES (3, 'NaN'), (4, '-Infinity'), (5, 0), (6, 12345.678), (7, NULL)

PREPARE bump (bigint, integer) AS UPDATE kept SET n = n + $1 WHERE id = $2 RETURNING id, n, twice

EXECUTE bump (1, 1)

EXECUTE bump (2, 2)

EXECUTE bump (3, 3)

EXECUTE bump (4, 4)

EXECUTE bump (5, 5)

EXECUTE bump (6, 6)

EXECUTE bump (7, 7)

EXECUTE bump (8, 1)

EXECUTE bump (1, 99)

EXECUTE bump (1, NULL)

EXECUTE bump (NULL, 1)

EXECUTE bump (100, 1)

EXECUTE bump (9223372036854775807, 1)

SELECT * FROM kept ORDER BY id

SELECT * FROM kept WHERE id = 1

SELECT big, price * 2, t || '!', c FROM kept WHERE 6 = id LIMIT 1

SELECT id FROM kept WHERE id = 1 LIMIT 0

SELECT id FROM kept WHERE id = 1 OFFSET 1

SELECT id FROM (SELECT id FROM kept ORDER BY id LIMIT 1) first WHERE id = 2

SELECT id FROM kept WHERE id = 1 AND id = 2

SELECT id FROM kept WHERE id = 4294967297

SELECT id, n FROM kept WHERE u = '00112233-4455-6677-8899-AABBCCDDEEFF' FOR UPDATE

SELECT 1 / (n - 9) FROM kept WHERE id = 1

UPDATE kept SET t = 'no' WHERE id = 1 AND n = 0

UPDATE kept SET t = CASE WHEN n > 5 THEN upper(v) ELSE (1 / (n - n))::text END, price = price / 3 WHERE id = 1 RETURNING t, price

UPDATE kept SET v = 'too long' WHERE id = 1

UPDATE kept SET id = 2 WHERE id = 1

UPDATE kept SET id = 8 WHERE id = 7

SELECT n FROM kept WHERE id = 7

SELECT n FROM kept WHERE id = 8

BEGIN

EXECUTE bump (1, 8)

SAVEPOINT s

DELETE FROM kept WHERE id = 8 RETURNING n

EXECUTE bump (1, 8)

INSERT INTO kept (id, n) VALUES (8, 50)

EXECUTE bump (1, 8)

ROLLBACK TO s

EXECUTE bump (1, 8)

COMMIT

-- A binding does not outlast a definition, and a row may be older than a column.
ALTER TABLE kept ADD later integer DEFAULT 7

ALTER TABLE kept ADD CHECK (n <> 20)

EXECUTE bump (11, 1)

EXECUTE bump (1, 1)

SELECT id, n, later FROM kept WHERE id = 2

SELECT id, n, later FROM kept WHERE id = 1

-- Rows in files, a key of two columns, and keys that do not single out a row.
CREATE TABLE filed (a integer, b text, n integer, UNIQUE (a, b))

INSERT INTO filed SELECT i / 2, (i % 2)::text, 0 FROM generate_series(0, 2999) AS series (i)

CREATE UNIQUE INDEX ON filed (n) WHERE n > 5

PREPARE touch (integer, text) AS UPDATE filed SET n = n + 1 WHERE a = $1 AND b = $2

PREPARE remove (integer, text) AS DELETE FROM filed WHERE b = $2 AND a = $1 RETURNING n

EXECUTE touch (5, '0')

EXECUTE touch (5, '1')

EXECUTE touch (5, '0')

EXECUTE touch (1400, '1')

EXECUTE touch (5, '2')

EXECUTE remove (5, '0')

EXECUTE remove (5, '0')

EXECUTE remove (6, '0')

EXECUTE remove (6, '0')

SELECT * FROM filed WHERE a = 700 AND b = '1' FOR UPDATE

UPDATE filed SET n = 2 WHERE n = 1

SELECT n, count(*) FROM filed GROUP BY n ORDER BY n

CREATE TABLE logged (id bigserial PRIMARY KEY, note varchar(3) NOT NULL, amount numeric(5, 1), at timestamptz DEFAULT now(), day date)

PREPARE log (text, numeric, date) AS INSERT INTO logged (note, amount, day) VALUES ($1, $2, $3)

EXECUTE log ('a', 1.25, '2020-01-01')

EXECUTE log ('b', 2.35, '2020-01-02')

EXECUTE log ('c', 3.45, '2020-01-03')

EXECUTE log ('d', 4.55, '2020-01-04')

EXECUTE log ('e', NULL, NULL)

SELECT currval('logged_id_seq')

BEGIN

EXECUTE log ('f', 5.65, '2020-01-05')

EXECUTE log ('g', 6.75, '2020-01-06')

SELECT note FROM logged WHERE at = now() ORDER BY id

COMMIT

ALTER TABLE logged ALTER at SET DEFAULT NULL

EXECUTE log ('h', 7.85, '2020-01-07')

EXECUTE log ('long', 1.25, '2020-01-01')

EXECUTE log (NULL, 1.25, '2020-01-01')

SELECT id, note, amount, at IS NULL, day FROM logged ORDER BY id

DEALLOCATE ALL

DROP TABLE kept, filed, logged
