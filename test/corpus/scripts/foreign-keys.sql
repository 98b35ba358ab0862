-- Keys of other types than those that they refer to.
CREATE TABLE maker (id int PRIMARY KEY, code text UNIQUE, note text)
----
done CREATE

CREATE TABLE item (id int PRIMARY KEY, maker bigint REFERENCES maker, code varchar(5) REFERENCES maker (code) ON UPDATE CASCADE ON DELETE SET NULL)
----
done CREATE

INSERT INTO maker VALUES (1, 'a'), (2, 'b'), (3, 'c')
----
done INSERT 3

INSERT INTO item VALUES (1, 1, 'b'), (2, NULL, 'c'), (3, 1, NULL)
----
done INSERT 3

INSERT INTO item VALUES (4, 9, 'a')
----
error 23503

INSERT INTO item VALUES (4, 5000000000, 'a')
----
error 23503

UPDATE item SET maker = 7 WHERE id = 1
----
error 23503

DELETE FROM maker WHERE id = 1
----
error 23503

UPDATE maker SET id = 5 WHERE id = 1
----
error 23503

UPDATE maker SET id = id, note = 'same key'
----
done UPDATE 3

UPDATE maker SET code = 'too long' WHERE id = 2
----
error 22001

UPDATE maker SET code = code || code
----
done UPDATE 3

DELETE FROM maker WHERE id = 3
----
done DELETE 1

INSERT INTO maker VALUES (2, 'x') ON CONFLICT (id) DO UPDATE SET code = excluded.code
----
done INSERT 1

SELECT * FROM item ORDER BY id
----
id:integer | maker:bigint | code:varchar
1 | 1 | x
2 | NULL | NULL
3 | 1 | NULL

-- Many rows are checked by a join.
INSERT INTO maker SELECT n FROM generate_series(10, 3000) n
----
done INSERT 2991

INSERT INTO item SELECT n, n FROM generate_series(10, 3001) n
----
error 23503

INSERT INTO item SELECT n, n FROM generate_series(10, 1500) n
----
done INSERT 1491

DELETE FROM maker WHERE id >= 1500
----
error 23503

DELETE FROM maker WHERE id > 1500
----
done DELETE 1500

-- What a key refers to goes only with CASCADE.
TRUNCATE maker
----
error 0A000

DROP TABLE maker
----
error 2BP01

ALTER TABLE maker DROP CONSTRAINT maker_pkey
----
error 2BP01

ALTER TABLE maker DROP COLUMN code
----
error 2BP01

SELECT conname::text, pg_get_constraintdef(oid), confupdtype::text, confdeltype::text, convalidated FROM pg_constraint WHERE conrelid = 'item'::regclass ORDER BY 1
----
conname:text | pg_get_constraintdef:text | confupdtype:text | confdeltype:text | convalidated:boolean
item_code_fkey | FOREIGN KEY (code) REFERENCES maker(code) ON UPDATE CASCADE ON DELETE SET NULL | c | n | t
item_maker_fkey | FOREIGN KEY (maker) REFERENCES maker(id) | a | a | t
item_pkey | PRIMARY KEY (id) | " " | " " | t

ALTER TABLE maker DROP COLUMN code CASCADE
----
done ALTER

TRUNCATE maker CASCADE
----
done TRUNCATE

SELECT count(*) FROM item
----
count:bigint
0

DROP TABLE maker CASCADE
----
done DROP

INSERT INTO item VALUES (1, 99, 'zz')
----
done INSERT 1

DROP TABLE item
----
done DROP

-- A table that refers to itself.
CREATE TABLE tree (id int PRIMARY KEY, up int REFERENCES tree ON DELETE CASCADE ON UPDATE CASCADE)
----
done CREATE

INSERT INTO tree VALUES (3, 2), (2, 1), (1, NULL), (4, 4), (5, 3)
----
done INSERT 5

UPDATE tree SET id = id + 10
----
done UPDATE 5

SELECT * FROM tree ORDER BY id
----
id:integer | up:integer
11 | NULL
12 | 11
13 | 12
14 | 14
15 | 13

DELETE FROM tree WHERE id = 12 RETURNING *
---- unordered
id:integer | up:integer
12 | 11

SELECT * FROM tree ORDER BY id
----
id:integer | up:integer
11 | NULL
14 | 14

CREATE TABLE bad (a text REFERENCES tree)
----
error 42804

CREATE TABLE bad (a numeric REFERENCES tree)
----
error 42804

CREATE TABLE bad (a int REFERENCES tree (up))
----
error 42830

DROP TABLE tree
----
done DROP

-- Several columns.
CREATE TABLE pair (a numeric, b date, PRIMARY KEY (a, b))
----
done CREATE

CREATE TABLE whole (a int, b timestamp, FOREIGN KEY (b, a) REFERENCES pair (b, a) MATCH FULL ON UPDATE RESTRICT ON DELETE CASCADE)
----
done CREATE

CREATE TABLE part (a numeric(5,2) DEFAULT 0, b date, FOREIGN KEY (a, b) REFERENCES pair ON DELETE SET DEFAULT (a))
----
done CREATE

INSERT INTO pair VALUES (0, '2024-01-01'), (1.0, '2024-01-01'), (2, '2024-01-02')
----
done INSERT 3

INSERT INTO whole VALUES (1, NULL)
----
error 23503

INSERT INTO whole VALUES (1, '2024-01-01 01:00')
----
error 23503

INSERT INTO whole VALUES (1, '2024-01-01'), (NULL, NULL)
----
done INSERT 2

INSERT INTO part VALUES (1, '2024-01-01'), (7, NULL), (2, '2024-01-02')
----
done INSERT 3

UPDATE pair SET a = 5 WHERE a = 1
----
error 23503

DELETE FROM pair WHERE a = 2
----
error 23503

DELETE FROM pair WHERE a = 1
----
done DELETE 1

DELETE FROM pair WHERE a = 0
----
error 23503

SELECT * FROM part ORDER BY a
----
a:numeric | b:date
0.00 | 2024-01-01
2.00 | 2024-01-02
7.00 | NULL

SELECT * FROM whole
----
a:integer | b:timestamp
NULL | NULL

SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid IN ('part'::regclass, 'whole'::regclass) ORDER BY conname
----
pg_get_constraintdef:text
FOREIGN KEY (a, b) REFERENCES pair(a, b) ON DELETE SET DEFAULT (a)
FOREIGN KEY (b, a) REFERENCES pair(b, a) MATCH FULL ON UPDATE RESTRICT ON DELETE CASCADE

DROP TABLE pair, whole, part
----
done DROP

-- A cycle, NOT VALID and deferral.
CREATE TABLE hen (id int PRIMARY KEY, egg int, rank int UNIQUE DEFERRABLE)
----
done CREATE

CREATE TABLE egg (id int PRIMARY KEY, hen int REFERENCES hen DEFERRABLE INITIALLY DEFERRED)
----
done CREATE

INSERT INTO hen VALUES (1, 7, 1)
----
done INSERT 1

ALTER TABLE hen ADD CONSTRAINT laid FOREIGN KEY (egg) REFERENCES egg
----
error 23503

ALTER TABLE hen ADD CONSTRAINT laid FOREIGN KEY (egg) REFERENCES egg NOT VALID
----
done ALTER

UPDATE hen SET egg = egg
----
done UPDATE 1

INSERT INTO hen VALUES (2, 7, 2)
----
error 23503

ALTER TABLE hen VALIDATE CONSTRAINT laid
----
error 23503

INSERT INTO egg VALUES (7, 5)
----
error 23503

BEGIN
----
done BEGIN

INSERT INTO egg VALUES (7, 2)
----
done INSERT 1

INSERT INTO hen VALUES (2, 7, 2)
----
done INSERT 1

COMMIT
----
done COMMIT

ALTER TABLE hen VALIDATE CONSTRAINT laid
----
done ALTER

BEGIN
----
done BEGIN

INSERT INTO egg VALUES (8, 3)
----
done INSERT 1

UPDATE egg SET id = 9 WHERE id = 8
----
done UPDATE 1

SAVEPOINT s
----
done SAVEPOINT

SET CONSTRAINTS ALL IMMEDIATE
----
error 23503

ROLLBACK TO s
----
done ROLLBACK

COMMIT
----
error 23503

BEGIN
----
done BEGIN

SET CONSTRAINTS laid DEFERRED
----
error 42809

ROLLBACK
----
done ROLLBACK

ALTER TABLE hen ALTER CONSTRAINT laid DEFERRABLE
----
done ALTER

BEGIN
----
done BEGIN

SET CONSTRAINTS laid, hen_rank_key DEFERRED
----
done SET

DELETE FROM egg
----
done DELETE 1

UPDATE hen SET rank = 2 WHERE id = 1
----
done UPDATE 1

UPDATE hen SET rank = 1 WHERE id = 2
----
done UPDATE 1

INSERT INTO egg VALUES (7, 1)
----
done INSERT 1

COMMIT
----
done COMMIT

BEGIN
----
done BEGIN

SET CONSTRAINTS ALL DEFERRED
----
done SET

UPDATE hen SET rank = 1
----
done UPDATE 2

COMMIT
----
error 23505

INSERT INTO hen VALUES (5, NULL, 1) ON CONFLICT (rank) DO NOTHING
----
error 55000

BEGIN
----
done BEGIN

INSERT INTO egg VALUES (8, 8)
----
done INSERT 1

ALTER TABLE egg ALTER CONSTRAINT egg_hen_fkey NOT DEFERRABLE
----
error 55006

ROLLBACK
----
done ROLLBACK

ALTER TABLE hen ADD CONSTRAINT low CHECK (rank < 2) NOT VALID
----
done ALTER

SELECT * FROM hen WHERE rank = 2
----
id:integer | egg:integer | rank:integer
1 | 7 | 2

INSERT INTO hen VALUES (6, NULL, 6)
----
error 23514

ALTER TABLE hen VALIDATE CONSTRAINT low
----
error 23514

SELECT conname::text, pg_get_constraintdef(oid, true), condeferrable, condeferred, convalidated FROM pg_constraint WHERE conrelid IN ('hen'::regclass, 'egg'::regclass) ORDER BY 1
----
conname:text | pg_get_constraintdef:text | condeferrable:boolean | condeferred:boolean | convalidated:boolean
egg_hen_fkey | FOREIGN KEY (hen) REFERENCES hen(id) DEFERRABLE INITIALLY DEFERRED | t | t | t
egg_pkey | PRIMARY KEY (id) | f | f | t
hen_pkey | PRIMARY KEY (id) | f | f | t
hen_rank_key | UNIQUE (rank) DEFERRABLE | t | f | t
laid | FOREIGN KEY (egg) REFERENCES egg(id) DEFERRABLE | t | f | t
low | CHECK (rank < 2) NOT VALID | f | f | f

DROP TABLE hen, egg
----
done DROP

-- Partitions at both ends.
CREATE TABLE site (id int PRIMARY KEY) PARTITION BY RANGE (id)
----
done CREATE

CREATE TABLE site1 PARTITION OF site FOR VALUES FROM (0) TO (10)
----
done CREATE

CREATE TABLE site2 PARTITION OF site FOR VALUES FROM (10) TO (20)
----
done CREATE

CREATE TABLE hit (n int, site int REFERENCES site ON UPDATE CASCADE ON DELETE CASCADE) PARTITION BY LIST (n)
----
done CREATE

CREATE TABLE hit1 PARTITION OF hit FOR VALUES IN (1)
----
done CREATE

CREATE TABLE hit2 (site int, n int)
----
done CREATE

INSERT INTO site VALUES (1), (2), (11)
----
done INSERT 3

INSERT INTO hit2 VALUES (3, 2)
----
done INSERT 1

ALTER TABLE hit ATTACH PARTITION hit2 FOR VALUES IN (2)
----
error 23503

UPDATE hit2 SET site = 2
----
done UPDATE 1

ALTER TABLE hit ATTACH PARTITION hit2 FOR VALUES IN (2)
----
done ALTER

INSERT INTO hit1 VALUES (1, 4)
----
error 23503

INSERT INTO hit VALUES (1, 1), (1, 11), (2, 11) RETURNING tableoid::regclass::text, site
----
tableoid:text | site:integer
hit1 | 1
hit1 | 11
hit2 | 11

UPDATE site SET id = 12 WHERE id = 2 AND tableoid = 'site1'::regclass RETURNING tableoid::regclass::text
----
tableoid:text
site2

DELETE FROM site2 WHERE id = 11
----
done DELETE 1

SELECT * FROM hit ORDER BY n, site
----
n:integer | site:integer
1 | 1
2 | 12

ALTER TABLE site DETACH PARTITION site2
----
error 23503

DROP TABLE site2
----
error 2BP01

TRUNCATE site1
----
error 0A000

ALTER TABLE hit DETACH PARTITION hit2
----
done ALTER

INSERT INTO hit2 VALUES (5, 2)
----
error 23503

DELETE FROM hit2
----
done DELETE 1

ALTER TABLE site DETACH PARTITION site2
----
done ALTER

DROP TABLE site, site2, hit, hit2
----
done DROP

-- A key that stays equal may still have changed.
CREATE TABLE price (amount float8 PRIMARY KEY)
----
done CREATE

CREATE TABLE tag (amount float8 REFERENCES price ON UPDATE CASCADE)
----
done CREATE

WITH p AS (INSERT INTO price VALUES (0)) INSERT INTO tag VALUES (0)
----
done INSERT 1

UPDATE price SET amount = '-0'
----
done UPDATE 1

SELECT amount::text FROM tag
----
amount:text
-0

ALTER TABLE price ALTER amount TYPE float8 USING amount + 1
----
error 23503

ALTER TABLE tag ALTER amount TYPE text
----
error 42804

ALTER TABLE tag ALTER amount TYPE int
----
done ALTER

ALTER TABLE tag ADD half int GENERATED ALWAYS AS (amount / 2) STORED REFERENCES price ON DELETE SET NULL
----
error 42601

ALTER TABLE tag ADD next int GENERATED ALWAYS AS (amount + 1) STORED REFERENCES price
----
error 23503

ALTER TABLE tag ADD other int DEFAULT 5 REFERENCES price
----
error 23503

DROP TABLE price, tag
----
done DROP
