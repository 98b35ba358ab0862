CREATE TABLE retyped (id int PRIMARY KEY, s varchar(5) DEFAULT 'abc', n numeric(6, 2) CHECK (n > 0) UNIQUE, t text DEFAULT '5', at timestamp(0))
----
done CREATE

CREATE UNIQUE INDEX ON retyped (lower(s))
----
done CREATE

INSERT INTO retyped VALUES (1, 'a', 1.25, '10', '2020-01-01'), (2, 'bb', 1.4, '20', NULL), (3, 'ccccc', 7, NULL, NULL)
----
done INSERT 3

ALTER TABLE retyped ADD late int DEFAULT 9
----
done ALTER

CREATE VIEW retyped_view AS SELECT at FROM retyped
----
done CREATE

ALTER TABLE retyped ALTER at TYPE date
----
error 0A000

ALTER TABLE retyped ALTER s TYPE varchar(20)
----
done ALTER

INSERT INTO retyped (id, s, n) VALUES (4, 'a longer one', 4)
----
done INSERT 1

ALTER TABLE retyped ALTER s TYPE varchar(3)
----
error 22001

ALTER TABLE retyped ALTER s TYPE text
----
done ALTER

ALTER TABLE retyped ALTER s TYPE int USING length(s)
----
error 42804

ALTER TABLE retyped ALTER n TYPE int
----
error 23505

ALTER TABLE retyped ALTER n TYPE int USING n - 2
----
error 23514

ALTER TABLE retyped ALTER n TYPE numeric(12, 2)
----
done ALTER

ALTER TABLE retyped ALTER t TYPE int
----
error 42804

ALTER TABLE retyped ALTER t TYPE int USING t::int
----
error 42804

ALTER TABLE retyped ALTER t DROP DEFAULT, ALTER t TYPE int USING (t)::int + id, ALTER t SET DEFAULT 6, ALTER id TYPE text USING 'k' || coalesce(t, id::text), ALTER late TYPE text
----
done ALTER

ALTER TABLE retyped ALTER id TYPE text USING NULL
----
error 23502

ALTER TABLE retyped ALTER id TYPE text USING 'same'
----
error 23505

BEGIN
----
done BEGIN

INSERT INTO retyped (id, n) VALUES ('new', 9)
----
done INSERT 1

ALTER TABLE retyped ALTER t TYPE numeric(5, 1) USING t / 2.0
----
done ALTER

SELECT * FROM retyped ORDER BY id
----
id:text | s:text | n:numeric | t:numeric | at:timestamp | late:text
k10 | a | 1.25 | 5.5 | 2020-01-01 00:00:00 | 9
k20 | bb | 1.40 | 11.0 | NULL | 9
k3 | ccccc | 7.00 | NULL | NULL | 9
k5 | a longer one | 4.00 | 4.5 | NULL | 9
new | abc | 9.00 | 3.0 | NULL | 9

ROLLBACK
----
done ROLLBACK

SELECT * FROM retyped WHERE id = 'k20'
----
id:text | s:text | n:numeric | t:integer | at:timestamp | late:text
k20 | bb | 1.40 | 22 | NULL | 9

INSERT INTO retyped (id, n) VALUES ('k20', 9)
----
error 23505

DROP VIEW retyped_view
----
done DROP

CREATE TABLE retyped_child (own int) INHERITS (retyped)
----
done CREATE

INSERT INTO retyped_child (id, at) VALUES ('c', '2021-02-03 04:05')
----
done INSERT 1

ALTER TABLE retyped_child ALTER at TYPE date
----
error 42P16

ALTER TABLE ONLY retyped ALTER at TYPE date
----
error 42P16

ALTER TABLE retyped ALTER at TYPE timestamp(3)
----
done ALTER

ALTER TABLE retyped ALTER at TYPE date, ALTER s TYPE text COLLATE "C"
----
done ALTER

SELECT * FROM retyped ORDER BY id
----
id:text | s:text | n:numeric | t:integer | at:date | late:text
c | abc | NULL | 6 | 2021-02-03 | 9
k10 | a | 1.25 | 11 | 2020-01-01 | 9
k20 | bb | 1.40 | 22 | NULL | 9
k3 | ccccc | 7.00 | NULL | NULL | 9
k5 | a longer one | 4.00 | 9 | NULL | 9

DROP TABLE retyped CASCADE
----
done DROP

CREATE TABLE wide (k int, n numeric(4, 2), m numeric(20, 2))
----
done CREATE

CREATE INDEX ON wide (n)
----
done CREATE

INSERT INTO wide SELECT g, g % 9000 / 100.0, g * 1000000007.25 FROM generate_series(1, 20000) g
----
done INSERT 20000

ALTER TABLE wide ALTER n TYPE numeric(15, 2), ALTER m TYPE numeric(30, 2)
----
done ALTER

INSERT INTO wide VALUES (0, 1234567890123.45, 1e27)
----
done INSERT 1

SELECT sum(n), max(n), sum(m), count(DISTINCT n) FROM wide
----
sum:numeric | max:numeric | sum:numeric | count:bigint
1234568720043.45 | 1234567890123.45 | 1000000000200010001450072500.00 | 9001

SELECT * FROM wide WHERE n IN (12.34, 1234567890123.45) ORDER BY k
----
k:integer | n:numeric | m:numeric
0 | 1234567890123.45 | 1000000000000000000000000000.00
1234 | 12.34 | 1234000008946.50
10234 | 12.34 | 10234000074196.50
19234 | 12.34 | 19234000139446.50

SELECT k % 2, sum(n), min(m) FROM wide WHERE n > 50 GROUP BY 1 ORDER BY 1
----
?column?:integer | sum:numeric | min:numeric
0 | 1234568169983.45 | 5002000036264.50
1 | 280000.00 | 5001000036257.25

UPDATE wide SET n = n * 100000 WHERE k = 7 RETURNING *
---- unordered
k:integer | n:numeric | m:numeric
7 | 7000.00 | 7000000050.75

DROP TABLE wide
----
done DROP

CREATE TABLE owners (id serial PRIMARY KEY, n int GENERATED ALWAYS AS IDENTITY, gone text)
----
done CREATE

CREATE TABLE pets (owner int REFERENCES owners, tag text, loud text GENERATED ALWAYS AS (upper(tag)) STORED)
----
done CREATE

INSERT INTO owners (gone) VALUES ('a'), ('b')
----
done INSERT 2

INSERT INTO pets VALUES (1, 'rex'), (2, 'tom')
----
done INSERT 2

ALTER TABLE owners ALTER id TYPE bigint, ALTER n TYPE bigint
----
done ALTER

ALTER TABLE owners ALTER n RESTART WITH 5000000000
----
done ALTER

INSERT INTO owners DEFAULT VALUES RETURNING *
---- unordered
id:bigint | n:bigint | gone:text
3 | 5000000000 | NULL

ALTER TABLE owners ALTER id TYPE text
----
error 42804

ALTER TABLE owners ALTER id TYPE bigint USING id + 1
----
error 23503

ALTER TABLE pets ALTER owner TYPE smallint USING owner + 5
----
error 23503

ALTER TABLE owners ALTER n TYPE text
----
error 22023

ALTER TABLE owners ADD note text
----
done ALTER

ALTER TABLE owners ALTER note TYPE text USING gone || '!', DROP gone
----
done ALTER

ALTER TABLE owners ADD more serial
----
done ALTER

SELECT id, n, note, more > 0 AS numbered FROM owners ORDER BY id
----
id:bigint | n:bigint | note:text | numbered:boolean
1 | 1 | a! | t
2 | 2 | b! | t
3 | 5000000000 | NULL | t

MERGE INTO pets USING (VALUES (1, 'max'), (3, 'kit')) AS s (o, t) ON owner = o WHEN MATCHED THEN UPDATE SET tag = t WHEN NOT MATCHED THEN INSERT VALUES (o, t)
----
done MERGE 2

CREATE VIEW quiet AS SELECT tag AS name, loud FROM pets WHERE loud <> 'BAD' WITH CHECK OPTION
----
done CREATE

INSERT INTO quiet VALUES ('bad')
----
error 44000

INSERT INTO quiet VALUES ('good') RETURNING *
---- unordered
name:text | loud:text
good | GOOD

UPDATE quiet SET name = 'bad' WHERE name = 'good'
----
error 44000

CREATE UNIQUE INDEX ON pets (lower(tag))
----
done CREATE

INSERT INTO quiet VALUES ('GOOD') ON CONFLICT (lower(name)) DO UPDATE SET name = 'fine' RETURNING *
---- unordered
name:text | loud:text
fine | FINE

WITH added AS (INSERT INTO pets (tag) VALUES ('new') RETURNING loud) SELECT * FROM added
---- unordered
loud:text
NEW

SELECT * FROM pets ORDER BY tag
----
owner:integer | tag:text | loud:text
NULL | fine | FINE
3 | kit | KIT
1 | max | MAX
NULL | new | NEW
2 | tom | TOM

CREATE STATISTICS pet_stats (mcv) ON tag, owner, (owner + 1) FROM pets
----
done CREATE

ALTER STATISTICS pet_stats OWNER TO CURRENT_USER
----
done ALTER

ALTER STATISTICS pet_stats RENAME TO pet_numbers
----
done ALTER

SELECT stxname::text, stxkeys::text, stxkind::text, pg_get_statisticsobjdef_columns(oid) AS parts FROM pg_statistic_ext WHERE stxrelid = 'pets'::regclass
----
stxname:text | stxkeys:text | stxkind:text | parts:text
pet_numbers | 1 2 | {m,e} | owner, tag, (owner + 1)

CREATE TABLE pet_copy (LIKE pets INCLUDING STATISTICS INCLUDING INDEXES)
----
done CREATE

SELECT count(*) FROM pg_statistic_ext WHERE stxrelid = 'pet_copy'::regclass
----
count:bigint
1

ALTER INDEX pets_lower_idx ALTER 1 SET STATISTICS 50
----
done ALTER

SELECT attstattarget FROM pg_attribute WHERE attrelid = 'pets_lower_idx'::regclass
----
attstattarget:integer
50

DELETE FROM pets WHERE tag <> 'tom'
----
done DELETE 4

DROP TABLE owners, pets, pet_copy CASCADE
----
done DROP
