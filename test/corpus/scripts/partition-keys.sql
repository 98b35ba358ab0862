CREATE TABLE hashed (k int, i bigint, s smallint, t text, c char(6), u uuid, d date, ts timestamp, tz timestamptz, b boolean, y bytea, tm time) PARTITION BY HASH (i, s, t, c, u, d, ts, tz, b, y, tm)
----
done CREATE

CREATE TABLE hashed_0 PARTITION OF hashed FOR VALUES WITH (MODULUS 3, REMAINDER 0)
----
done CREATE

CREATE TABLE hashed_1 PARTITION OF hashed FOR VALUES WITH (MODULUS 3, REMAINDER 1)
----
done CREATE

CREATE TABLE hashed_2 PARTITION OF hashed FOR VALUES WITH (MODULUS 6, REMAINDER 2)
----
done CREATE

CREATE TABLE hashed_5 PARTITION OF hashed FOR VALUES WITH (MODULUS 6, REMAINDER 5)
----
done CREATE

CREATE TABLE bad PARTITION OF hashed FOR VALUES WITH (MODULUS 4, REMAINDER 3)
----
error 42P17

CREATE TABLE bad PARTITION OF hashed FOR VALUES WITH (MODULUS 12, REMAINDER 3)
----
error 42P17

CREATE TABLE bad PARTITION OF hashed FOR VALUES WITH (MODULUS 3, REMAINDER 3)
----
error 42P16

CREATE TABLE bad PARTITION OF hashed DEFAULT
----
error 42P16

CREATE TABLE bad PARTITION OF hashed FOR VALUES IN (1)
----
error 42P16

INSERT INTO hashed SELECT g, (g - 150) * 98765432101, 100 - g, nullif(left(repeat(md5(g::text) || 'é', 2), g % 50), ''), g::text, md5(g::text)::uuid, date '1990-01-01' + g * 40, timestamp '1980-01-01' + g * interval '977 hours', timestamptz '1999-12-01 00:00Z' + g * interval '9 hours', g % 2 = 0, decode(md5(g::text), 'hex'), time '00:00' + g * interval '1 minute' FROM generate_series(1, 300) g
----
done INSERT 300

INSERT INTO hashed (k, d, ts, tz) VALUES (301, 'infinity', NULL, NULL), (302, '-infinity', NULL, NULL), (303, NULL, 'infinity', '-infinity'), (304, NULL, '-infinity', NULL), (305, NULL, NULL, NULL)
----
done INSERT 5

SELECT tableoid::regclass::text AS part, count(*), sum(k * k) FROM hashed GROUP BY 1 ORDER BY 1
----
part:text | count:bigint | sum:bigint
hashed_0 | 82 | 2673244
hashed_1 | 111 | 3219179
hashed_2 | 60 | 2194803
hashed_5 | 52 | 1416879

SELECT pg_get_partkeydef('hashed'::regclass), pg_get_expr(relpartbound, oid) FROM pg_class WHERE relname = 'hashed_2'
----
pg_get_partkeydef:text | pg_get_expr:text
HASH (i, s, t, c, u, d, ts, tz, b, y, tm) | FOR VALUES WITH (modulus 6, remainder 2)

DROP TABLE hashed
----
done DROP

CREATE TABLE spread (k int PRIMARY KEY, v text) PARTITION BY HASH (k)
----
done CREATE

CREATE TABLE spread_0 PARTITION OF spread FOR VALUES WITH (MODULUS 2, REMAINDER 0)
----
done CREATE

INSERT INTO spread VALUES (3, 'nowhere')
----
error 23514

CREATE TABLE spread_1 (v text, k int NOT NULL)
----
done CREATE

INSERT INTO spread_1 VALUES ('a', 1), ('c', 3)
----
done INSERT 2

ALTER TABLE spread ATTACH PARTITION spread_1 FOR VALUES WITH (MODULUS 2, REMAINDER 1)
----
error 23514

DELETE FROM spread_1 WHERE k = 1
----
done DELETE 1

ALTER TABLE spread ATTACH PARTITION spread_1 FOR VALUES WITH (MODULUS 2, REMAINDER 1)
----
done ALTER

INSERT INTO spread_1 VALUES ('a', 1)
----
error 23514

INSERT INTO spread SELECT g, 'new' FROM generate_series(1, 8) g ON CONFLICT (k) DO UPDATE SET v = 'again'
----
done INSERT 8

UPDATE spread SET k = k + 100 WHERE k IN (1, 2, 3, 4)
----
done UPDATE 4

SELECT tableoid::regclass::text AS part, * FROM spread ORDER BY k
----
part:text | k:integer | v:text
spread_1 | 5 | new
spread_1 | 6 | new
spread_1 | 7 | new
spread_1 | 8 | new
spread_0 | 101 | new
spread_0 | 102 | new
spread_1 | 103 | again
spread_0 | 104 | new

SELECT * FROM spread WHERE k IN (5, 103, 5000000000) OR k IS NULL ORDER BY k
----
k:integer | v:text
5 | new
103 | again

CREATE UNIQUE INDEX ON spread (v)
----
error 0A000

ALTER TABLE spread ALTER k TYPE bigint
----
error 42P16

ALTER TABLE spread ALTER v TYPE int USING length(v)
----
done ALTER

SELECT sum(v) FROM spread
----
sum:bigint
26

DROP TABLE spread
----
done DROP

CREATE TABLE grid (a int, b text, c int) PARTITION BY RANGE (a, b COLLATE "C")
----
done CREATE

CREATE TABLE grid_low PARTITION OF grid FOR VALUES FROM (MINVALUE, MINVALUE) TO (1, 'm')
----
done CREATE

CREATE TABLE grid_one PARTITION OF grid FOR VALUES FROM (1, 'm') TO (1, MAXVALUE)
----
done CREATE

CREATE TABLE grid_mid PARTITION OF grid FOR VALUES FROM (2, 'c') TO (4, 'f') PARTITION BY LIST ((c % 2))
----
done CREATE

CREATE TABLE grid_even PARTITION OF grid_mid FOR VALUES IN (0, NULL)
----
done CREATE

CREATE TABLE grid_odd PARTITION OF grid_mid FOR VALUES IN (1)
----
done CREATE

CREATE TABLE bad PARTITION OF grid FOR VALUES FROM (4, 'e') TO (5, 'a')
----
error 42P17

CREATE TABLE bad PARTITION OF grid FOR VALUES FROM (6, 'b') TO (6, 'a')
----
error 42P17

CREATE TABLE bad PARTITION OF grid FOR VALUES FROM (6) TO (7)
----
error 42P16

CREATE TABLE bad PARTITION OF grid FOR VALUES FROM (6, 'a') TO (MAXVALUE, 'a')
----
error 42804

INSERT INTO grid VALUES (2, 'a', 1)
----
error 23514

CREATE TABLE grid_rest PARTITION OF grid DEFAULT
----
done CREATE

INSERT INTO grid SELECT a, b, a + ascii(b) FROM (VALUES (0), (1), (2), (3), (4), (5), (NULL)) x (a), (VALUES ('a'), ('c'), ('f'), ('m'), (NULL)) y (b)
----
done INSERT 35

SELECT tableoid::regclass::text AS part, string_agg(concat(a, b), ' ' ORDER BY a, b) FROM grid GROUP BY 1 ORDER BY 1
----
part:text | string_agg:text
grid_even | 2f 3a 3c 3m
grid_low | 0a 0c 0f 0m 1a 1c 1f
grid_odd | 2c 2m 3f 4a 4c
grid_one | 1m
grid_rest | "0 1 2a 2 3 4f 4m 4 5a 5c 5f 5m 5 a c f m "

CREATE TABLE bad PARTITION OF grid FOR VALUES FROM (5, MINVALUE) TO (MAXVALUE, MAXVALUE)
----
error 23514

INSERT INTO grid_one VALUES (1, 'a', 0)
----
error 23514

INSERT INTO grid_odd VALUES (3, 'a', 2)
----
error 23514

UPDATE grid SET c = c + 1, a = a + 1 WHERE a IN (1, 3)
----
done UPDATE 10

SELECT tableoid::regclass::text AS part, a, b, c FROM grid WHERE a IN (2, 4) AND c % 2 = 1 ORDER BY a, b, c
----
part:text | a:integer | b:text | c:integer
grid_rest | 2 | a | 99
grid_rest | 2 | a | 99
grid_odd | 2 | c | 101
grid_odd | 2 | c | 101
grid_odd | 2 | m | 111
grid_odd | 2 | m | 111
grid_odd | 4 | a | 101
grid_odd | 4 | a | 101
grid_odd | 4 | c | 103
grid_odd | 4 | c | 103
grid_rest | 4 | m | 113
grid_rest | 4 | m | 113

SELECT relname::text, pg_get_partkeydef(oid), pg_get_expr(relpartbound, oid) FROM pg_class WHERE relname IN ('grid', 'grid_low', 'grid_one', 'grid_mid') ORDER BY 1
----
relname:text | pg_get_partkeydef:text | pg_get_expr:text
grid | RANGE (a, b COLLATE "C") | NULL
grid_low | NULL | FOR VALUES FROM (MINVALUE, MINVALUE) TO (1, 'm')
grid_mid | LIST (((c % 2))) | FOR VALUES FROM (2, 'c') TO (4, 'f')
grid_one | NULL | FOR VALUES FROM (1, 'm') TO (1, MAXVALUE)

ALTER TABLE grid DROP c
----
error 42P16

DROP TABLE grid
----
done DROP

CREATE TABLE bad (a timestamptz) PARTITION BY RANGE ((a::date))
----
error 42P17

CREATE TABLE bad (a int) PARTITION BY RANGE ((1))
----
error 42P17

CREATE TABLE years (at date, name varchar(20)) PARTITION BY RANGE (extract(year FROM at))
----
done CREATE

CREATE TABLE years_old PARTITION OF years FOR VALUES FROM (MINVALUE) TO (2020)
----
done CREATE

CREATE TABLE years_new PARTITION OF years FOR VALUES FROM (2020) TO (2030) PARTITION BY HASH (lower(name))
----
done CREATE

CREATE TABLE years_a PARTITION OF years_new FOR VALUES WITH (MODULUS 2, REMAINDER 0)
----
done CREATE

CREATE TABLE years_b PARTITION OF years_new FOR VALUES WITH (MODULUS 2, REMAINDER 1)
----
done CREATE

INSERT INTO years VALUES ('2001-01-01', 'x'), ('2021-01-01', 'Ann'), ('2022-01-01', 'ANN'), ('2023-01-01', 'Bob'), ('2023-01-01', 'Eve')
----
done INSERT 5

INSERT INTO years VALUES ('2031-01-01', 'x')
----
error 23514

ALTER TABLE years RENAME name TO who
----
done ALTER

SELECT tableoid::regclass::text AS part, * FROM years WHERE lower(who) IN ('ann', 'bob') ORDER BY at
----
part:text | at:date | who:varchar
years_a | 2021-01-01 | Ann
years_a | 2022-01-01 | ANN
years_a | 2023-01-01 | Bob

DELETE FROM years WHERE extract(year FROM at) = 2023
----
done DELETE 2

ALTER TABLE years ADD UNIQUE (at, who)
----
error 0A000

DROP TABLE years
----
done DROP
