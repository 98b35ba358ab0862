CREATE UNLOGGED TABLE tuned (a int PRIMARY KEY WITH (fillfactor = 80) USING INDEX TABLESPACE pg_default, b text COMPRESSION pglz, c int NOT NULL, j jsonb, r int[]) USING heap WITH (fillfactor = 70, toast.autovacuum_enabled = false, oids = false) TABLESPACE pg_default
----
done CREATE

CREATE TABLE bad (a int) WITH (fillfactor = 5)
----
error 22023

CREATE TABLE bad (a int) WITH (nonsense = 5)
----
error 22023

ALTER TABLE tuned SET (autovacuum_enabled = off), RESET (fillfactor), ALTER b SET STATISTICS 200, ALTER b SET STORAGE external, ALTER c SET (n_distinct = 5), CLUSTER ON tuned_pkey, SET WITHOUT OIDS, SET TABLESPACE pg_default, REPLICA IDENTITY FULL
----
done ALTER

ALTER TABLE tuned ALTER a SET STORAGE external
----
error 0A000

SELECT relpersistence::text, relreplident::text, 'autovacuum_enabled=off' = ANY (reloptions) AS kept, 'fillfactor=70' = ANY (reloptions) AS gone FROM pg_class WHERE relname = 'tuned'
----
relpersistence:text | relreplident:text | kept:boolean | gone:boolean
u | f | t | f

SELECT attname::text, attstattarget, attstorage::text, attcompression::text FROM pg_attribute WHERE attrelid = 'tuned'::regclass AND attnum > 0 ORDER BY attnum
----
attname:text | attstattarget:integer | attstorage:text | attcompression:text
a | -1 | p | ""
b | 200 | e | p
c | -1 | p | ""
j | -1 | x | ""
r | -1 | x | ""

ALTER TABLE tuned SET LOGGED
----
done ALTER

CREATE INDEX CONCURRENTLY ON tuned USING gin (j jsonb_path_ops) WITH (fastupdate = off)
----
done CREATE

CREATE INDEX ON tuned USING hash (b)
----
done CREATE

CREATE INDEX ON tuned USING brin (a, c) WITH (pages_per_range = 4)
----
done CREATE

CREATE INDEX ON tuned (a DESC, c NULLS FIRST, b COLLATE "C" text_pattern_ops DESC NULLS LAST) INCLUDE (j) WHERE c > 0
----
done CREATE

CREATE INDEX ON tuned (lower(b), (a + c), (c))
----
done CREATE

CREATE INDEX ON tuned (r)
----
done CREATE

CREATE UNIQUE INDEX tuned_c ON tuned (c)
----
done CREATE

CREATE UNIQUE INDEX ON tuned USING hash (c)
----
error 0A000

CREATE INDEX ON tuned ((random()))
----
error 42P17

CREATE INDEX ON tuned (a) WHERE now() > '2020-01-01'
----
error 42P17

ALTER INDEX tuned_c SET (fillfactor = 60)
----
done ALTER

ALTER TABLE tuned REPLICA IDENTITY USING INDEX tuned_c
----
done ALTER

SELECT split_part(indexdef, ' USING ', 2) AS definition FROM pg_indexes WHERE tablename = 'tuned' ORDER BY indexname
----
definition:text
btree (a DESC, c NULLS FIRST, b COLLATE "C" text_pattern_ops DESC NULLS LAST) INCLUDE (j) WHERE (c > 0)
brin (a, c) WITH (pages_per_range='4')
hash (b)
btree (c) WITH (fillfactor='60')
gin (j jsonb_path_ops) WITH (fastupdate=off)
btree (lower(b), ((a + c)), c)
btree (a) WITH (fillfactor='80')
btree (r)

ALTER TABLE tuned ADD CONSTRAINT tuned_c_key UNIQUE USING INDEX tuned_c
----
done ALTER

SELECT indexrelid::regclass::text AS name, indnatts, indnkeyatts, indkey::text, indoption::text, indisclustered, indisreplident FROM pg_index WHERE indrelid = 'tuned'::regclass ORDER BY 1
----
name:text | indnatts:smallint | indnkeyatts:smallint | indkey:text | indoption:text | indisclustered:boolean | indisreplident:boolean
tuned_a_c_b_j_idx | 4 | 3 | 1 3 2 4 | 3 2 1 | f | f
tuned_a_c_idx | 2 | 2 | 1 3 | 0 0 | f | f
tuned_b_idx | 1 | 1 | 2 | 0 | f | f
tuned_c_key | 1 | 1 | 3 | 0 | f | t
tuned_j_idx | 1 | 1 | 4 | 0 | f | f
tuned_lower_expr_c_idx | 3 | 3 | 0 0 3 | 0 0 0 | f | f
tuned_pkey | 1 | 1 | 1 | 0 | t | f
tuned_r_idx | 1 | 1 | 5 | 0 | f | f

CREATE STATISTICS tuned_stats (ndistinct) ON a, c FROM tuned
----
done CREATE

CREATE STATISTICS tuned_stats ON a, c FROM tuned
----
error 42710

CREATE STATISTICS tuned_more ON (a + c), lower(b) FROM tuned
----
done CREATE

ALTER STATISTICS tuned_stats SET STATISTICS 10
----
done ALTER

INSERT INTO tuned VALUES (1, 'x', 1, '{}', '{1}'), (2, 'y', 2, '[]', '{2}')
----
done INSERT 2

SELECT a FROM tuned WHERE b = 'y' AND r = '{2}'
----
a:integer
2

ALTER TABLE tuned DROP c
----
done ALTER

SELECT indexname::text FROM pg_indexes WHERE tablename = 'tuned' ORDER BY indexname
----
indexname:text
tuned_b_idx
tuned_j_idx
tuned_pkey
tuned_r_idx

DROP STATISTICS tuned_stats
----
error 42704

DROP TABLE tuned
----
done DROP

CREATE TABLE people (id int PRIMARY KEY, email varchar(40), live boolean, n int, m int, UNIQUE NULLS NOT DISTINCT (n, m))
----
done CREATE

CREATE UNIQUE INDEX people_email ON people (lower((email)::text)) WHERE live
----
done CREATE

INSERT INTO people VALUES (1, 'Ann', true, 1, NULL), (2, 'ann', false, 2, NULL), (3, 'ANN', NULL, NULL, NULL), (4, NULL, true, 4, 4), (5, NULL, true, 5, 5)
----
done INSERT 5

INSERT INTO people VALUES (6, 'aNN', true, 6, 6)
----
error 23505

INSERT INTO people VALUES (6, 'bo', true, 1, NULL)
----
error 23505

INSERT INTO people VALUES (6, 'bo', true, NULL, NULL)
----
error 23505

UPDATE people SET live = true WHERE id = 2
----
error 23505

INSERT INTO people VALUES (6, 'aNN', true, 6, 6) ON CONFLICT (lower(email)) DO NOTHING
----
error 42P10

INSERT INTO people VALUES (6, 'aNN', true, 6, 6), (7, 'aNN', false, 7, 7), (8, 'cy', false, 8, 8), (9, 'Cy', true, 9, 9), (10, 'CY', true, 10, 10) ON CONFLICT (lower(email)) WHERE live DO NOTHING RETURNING id
---- unordered
id:integer
7
8
9

INSERT INTO people VALUES (11, 'aNN', true, 11, 11), (12, 'aNN', NULL, 12, 12) ON CONFLICT (lower(email)) WHERE live AND id > 0 DO UPDATE SET email = excluded.email RETURNING id, email
---- unordered
id:integer | email:varchar
1 | aNN
12 | aNN

INSERT INTO people VALUES (13, 'dee', true, NULL, NULL) ON CONFLICT (m, n) DO UPDATE SET email = 'was null' RETURNING id, email
---- unordered
id:integer | email:varchar
3 | was null

INSERT INTO people VALUES (14, 'ann', true, 14, 14), (15, 'e', true, 1, NULL), (16, 'f', true, 16, NULL), (17, 'g', true, 16, NULL) ON CONFLICT DO NOTHING RETURNING id
---- unordered
id:integer
16

INSERT INTO people SELECT g, 'u' || g, true, g, NULL FROM generate_series(100, 3000) g
----
done INSERT 2901

INSERT INTO people SELECT g, 'U' || g - 1001, true, g, NULL FROM generate_series(4001, 5100) g
----
error 23505

INSERT INTO people SELECT g, 'U' || g - 1001, true, g, NULL FROM generate_series(4001, 5100) g ON CONFLICT (lower(email)) WHERE live DO NOTHING
----
done INSERT 1099

CREATE UNIQUE INDEX ON people (lower(email))
----
error 23505

CREATE UNIQUE INDEX ON people ((10000000 / (id - 1))) WHERE id <> 1 AND id < 50
----
done CREATE

ALTER TABLE people RENAME email TO mail
----
done ALTER

INSERT INTO people VALUES (20, 'ANN', true, 20, 20)
----
error 23505

SELECT count(*) FROM people
----
count:bigint
4010

DROP TABLE people
----
done DROP

CREATE TABLE dumped (a int NOT NULL, b text) PARTITION BY RANGE (a)
----
done CREATE

CREATE TABLE dumped1 (b text, a int NOT NULL)
----
done CREATE

CREATE TABLE dumped2 PARTITION OF dumped FOR VALUES FROM (10) TO (20)
----
done CREATE

ALTER TABLE ONLY dumped ATTACH PARTITION dumped1 FOR VALUES FROM (0) TO (10)
----
done ALTER

ALTER TABLE ONLY dumped ADD CONSTRAINT dumped_pkey PRIMARY KEY (a)
----
done ALTER

ALTER TABLE ONLY dumped1 ADD CONSTRAINT dumped1_pkey PRIMARY KEY (a)
----
done ALTER

ALTER TABLE ONLY dumped2 ADD CONSTRAINT dumped2_pkey PRIMARY KEY (a)
----
done ALTER

CREATE INDEX dumped_b ON ONLY dumped USING btree (lower(b))
----
done CREATE

CREATE INDEX dumped1_b ON dumped1 (lower( b ))
----
done CREATE

CREATE INDEX dumped2_b ON dumped2 (upper(b))
----
done CREATE

ALTER INDEX dumped_pkey ATTACH PARTITION dumped1_pkey
----
done ALTER

INSERT INTO dumped VALUES (1, 'a') ON CONFLICT (a) DO NOTHING
----
error 42P10

ALTER INDEX dumped_pkey ATTACH PARTITION dumped2_pkey
----
done ALTER

ALTER INDEX dumped_b ATTACH PARTITION dumped1_b
----
done ALTER

ALTER INDEX dumped_b ATTACH PARTITION dumped2_b
----
error 42P17

CREATE TABLE dumped3 PARTITION OF dumped DEFAULT
----
done CREATE

CREATE UNIQUE INDEX ON dumped (a, upper(b)) WHERE b <> ''
----
done CREATE

SELECT indexrelid::regclass::text AS name, indisvalid FROM pg_index WHERE indrelid::regclass::text LIKE 'dumped%' ORDER BY 1
----
name:text | indisvalid:boolean
dumped1_a_upper_idx | t
dumped1_b | t
dumped1_pkey | t
dumped2_a_upper_idx | t
dumped2_b | t
dumped2_pkey | t
dumped3_a_upper_idx | t
dumped3_lower_idx | t
dumped3_pkey | t
dumped_a_upper_idx | t
dumped_b | f
dumped_pkey | t

INSERT INTO dumped VALUES (1, 'a'), (11, 'b'), (1, 'c') ON CONFLICT (a) DO NOTHING
----
done INSERT 2

INSERT INTO dumped VALUES (1, 'A') ON CONFLICT (upper(b), a) WHERE b <> '' DO UPDATE SET b = 'z' RETURNING *
---- unordered
a:integer | b:text
1 | z

DROP TABLE dumped
----
done DROP

CREATE TYPE stage AS ENUM ('open', 'shut')
----
done CREATE

CREATE FUNCTION tens(n int) RETURNS int LANGUAGE sql IMMUTABLE RETURN n / 10
----
done CREATE

CREATE TABLE doors (n int, s stage, r float8 DEFAULT random(), same float8 GENERATED ALWAYS AS (r) STORED)
----
done CREATE

CREATE UNIQUE INDEX one_open ON doors (tens(n)) WHERE s = 'open'
----
done CREATE

INSERT INTO doors VALUES (1, 'open'), (2, 'shut')
----
done INSERT 2

INSERT INTO doors (n, r) SELECT g, random() FROM generate_series(1, 50) g
----
done INSERT 50

SELECT count(*) FROM doors WHERE r = same
----
count:bigint
52

ALTER TYPE stage RENAME VALUE 'open' TO 'ajar'
----
done ALTER

INSERT INTO doors VALUES (3, 'ajar')
----
error 23505

DROP FUNCTION tens
----
error 2BP01

ALTER TABLE doors ALTER n TYPE bigint
----
error 42883

DROP FUNCTION tens CASCADE
----
done DROP

INSERT INTO doors VALUES (3, 'ajar')
----
done INSERT 1

DROP TABLE doors
----
done DROP

DROP TYPE stage
----
done DROP
