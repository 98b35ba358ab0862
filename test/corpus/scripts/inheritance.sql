-- A child has its parents' columns first, and their checks and defaults.
CREATE TABLE vessel (id int NOT NULL, label text DEFAULT 'unnamed', tons int CONSTRAINT afloat CHECK (tons > 0), CONSTRAINT small CHECK (tons < 10) NO INHERIT)
----
done CREATE

CREATE TABLE insured (id int, premium int)
----
done CREATE

CREATE TABLE ferry (seats int, tons int, CHECK (tons >= 100 AND tons < 1000)) INHERITS (vessel)
----
done CREATE

CREATE TABLE tanker (seats text, CHECK (tons IN (5000, 6000) OR tons > 9000)) INHERITS (vessel, insured)
----
done CREATE

CREATE TABLE bad (tons text) INHERITS (vessel)
----
error 42804

CREATE TABLE bad () INHERITS (ferry, tanker)
----
error 42804

CREATE TABLE bad () INHERITS (vessel, vessel)
----
error 42P07

CREATE TABLE bad (CONSTRAINT afloat CHECK (tons > 1)) INHERITS (vessel)
----
error 42710

CREATE TABLE bad (a int) INHERITS (vessel) PARTITION BY LIST (a)
----
error 42P17

CREATE TABLE bad () INHERITS (absent)
----
error 42P01

INSERT INTO vessel VALUES (1, 'dinghy', 1)
----
done INSERT 1

INSERT INTO vessel VALUES (2, 'big', 500)
----
error 23514

INSERT INTO ferry (id, tons, seats) VALUES (2, 500, 40), (3, NULL, 50) RETURNING *
----
id:integer | label:text | tons:integer | seats:integer
2 | unnamed | 500 | 40
3 | unnamed | NULL | 50

INSERT INTO tanker VALUES (4, 'oil', 6000, 70, 'none') RETURNING *
----
id:integer | label:text | tons:integer | premium:integer | seats:text
4 | oil | 6000 | 70 | none

INSERT INTO tanker (label) VALUES ('no id')
----
error 23502

-- One that inherits in two ways is read once.
CREATE TABLE hired (CHECK (id IN (5, NULL))) INHERITS (vessel)
----
done CREATE

CREATE TABLE hired_ferry () INHERITS (ferry, hired)
----
done CREATE

INSERT INTO hired_ferry VALUES (6, 'spare', 200, 10)
----
done INSERT 1

SELECT * FROM vessel ORDER BY id
----
id:integer | label:text | tons:integer
1 | dinghy | 1
2 | unnamed | 500
3 | unnamed | NULL
4 | oil | 6000
6 | spare | 200

SELECT * FROM ONLY vessel
----
id:integer | label:text | tons:integer
1 | dinghy | 1

SELECT * FROM insured
----
id:integer | premium:integer
4 | 70

SELECT *, tableoid::regclass::text FROM vessel WHERE tableoid <> 'ferry'::regclass ORDER BY id
----
id:integer | label:text | tons:integer | tableoid:text
1 | dinghy | 1 | vessel
4 | oil | 6000 | tanker
6 | spare | 200 | hired_ferry

-- A row passes a check that is NULL, so no check rules a NULL out.
SELECT id FROM vessel WHERE tons IS NULL
----
id:integer
3

SELECT id FROM vessel WHERE id = 6
----
id:integer
6

SELECT id FROM vessel WHERE tons BETWEEN 150 AND 7000 ORDER BY id
----
id:integer
2
4
6

-- An update through the parent keeps a row in its table, with its other columns.
UPDATE vessel SET label = label || '!', tons = tons + 1 WHERE id <> 4 RETURNING id
---- unordered
id:integer
1
2
3
6

UPDATE vessel v SET label = 'gas' FROM insured i WHERE i.id = v.id RETURNING v.*
---- unordered
id:integer | label:text | tons:integer
4 | gas | 6000

UPDATE vessel SET tons = 5 WHERE id = 2
----
error 23514

UPDATE ONLY vessel SET tons = 3
----
done UPDATE 1

SELECT * FROM ferry ORDER BY id
----
id:integer | label:text | tons:integer | seats:integer
2 | unnamed! | 501 | 40
3 | unnamed! | NULL | 50
6 | spare! | 201 | 10

SELECT * FROM tanker
----
id:integer | label:text | tons:integer | premium:integer | seats:text
4 | gas | 6000 | 70 | none

DELETE FROM ONLY ferry WHERE id > 2
----
done DELETE 1

-- Changes to the parent reach the children. What a child declared itself stays.
CREATE VIEW tonnage AS SELECT id, tons FROM vessel UNION ALL SELECT -id, tons FROM ONLY vessel
----
done CREATE

ALTER TABLE vessel ADD seats int
----
error 42804

ALTER TABLE vessel ADD premium int DEFAULT 7
----
done ALTER

ALTER TABLE vessel RENAME id TO other
----
error 42P16

ALTER TABLE vessel RENAME tons TO weight
----
done ALTER

ALTER TABLE ONLY vessel RENAME label TO other
----
error 42P16

ALTER TABLE vessel ADD CHECK (weight < 600)
----
error 23514

ALTER TABLE ferry DROP CONSTRAINT afloat
----
error 42P16

ALTER TABLE ferry DROP label
----
error 42P16

ALTER TABLE ONLY vessel ALTER label SET DEFAULT 'own'
----
done ALTER

INSERT INTO hired (id) VALUES (5) RETURNING *
----
id:integer | label:text | weight:integer | premium:integer
5 | unnamed | NULL | 7

SELECT * FROM tonnage ORDER BY id
----
id:integer | tons:integer
-1 | 3
1 | 3
2 | 501
4 | 6000
5 | NULL
6 | 201

ALTER TABLE vessel DROP weight
----
error 2BP01

ALTER TABLE vessel DROP weight CASCADE
----
done ALTER

ALTER TABLE vessel DROP premium
----
done ALTER

ALTER TABLE ONLY vessel DROP label
----
done ALTER

SELECT * FROM hired_ferry
----
id:integer | label:text | weight:integer | seats:integer
6 | spare! | 201 | 10

SELECT * FROM tanker
----
id:integer | label:text | premium:integer | seats:text
4 | gas | 70 | none

SELECT * FROM hired ORDER BY id
----
id:integer | label:text
5 | unnamed
6 | spare!

-- A table that exists may gain and lose a parent.
CREATE TABLE raft (logs int, id int)
----
done CREATE

ALTER TABLE raft INHERIT vessel
----
error 42804

ALTER TABLE raft INHERIT insured
----
error 42804

ALTER TABLE raft ALTER id SET NOT NULL
----
done ALTER

ALTER TABLE raft INHERIT vessel
----
done ALTER

ALTER TABLE raft INHERIT vessel
----
error 42P07

ALTER TABLE vessel INHERIT raft
----
error 42P07

INSERT INTO raft VALUES (12, 7)
----
done INSERT 1

ALTER TABLE tanker NO INHERIT vessel
----
done ALTER

ALTER TABLE tanker NO INHERIT vessel
----
error 42P01

SELECT id FROM vessel ORDER BY id
----
id:integer
1
2
5
6
7

-- A parent's key is its own.
ALTER TABLE vessel ADD PRIMARY KEY (id)
----
done ALTER

INSERT INTO vessel VALUES (7), (1) ON CONFLICT DO NOTHING RETURNING id
---- unordered
id:integer
7

TRUNCATE ONLY ferry
----
done TRUNCATE

DELETE FROM vessel WHERE id > 5
----
done DELETE 3

TRUNCATE vessel
----
done TRUNCATE

SELECT count(*) FROM hired
----
count:bigint
0

DROP TABLE vessel
----
error 2BP01

DROP TABLE vessel, insured CASCADE
----
done DROP

SELECT * FROM raft
----
error 42P01

-- A child draws on its parent's serial column for as long as the parent has it.
CREATE TABLE pass (id serial, holder text)
----
done CREATE

CREATE TABLE day_pass (id int) INHERITS (pass)
----
done CREATE

INSERT INTO pass DEFAULT VALUES
----
done INSERT 1

INSERT INTO day_pass DEFAULT VALUES RETURNING id
----
id:integer
2

ALTER TABLE pass DROP id CASCADE
----
done ALTER

INSERT INTO day_pass DEFAULT VALUES
----
error 23502

DROP TABLE pass CASCADE
----
done DROP

-- What ONLY one parent drops is the child's own, and outlasts the other parent's.
CREATE TABLE boat (hull int, speed int CONSTRAINT moves CHECK (speed > 0), crew int)
----
done CREATE

CREATE TABLE car (wheels int, speed int CONSTRAINT moves CHECK (speed > 0), crew int)
----
done CREATE

CREATE TABLE amphibian () INHERITS (boat, car)
----
done CREATE

CREATE TABLE toy () INHERITS (amphibian)
----
done CREATE

INSERT INTO toy VALUES (1, 30, 2, 4)
----
done INSERT 1

ALTER TABLE ONLY boat DROP CONSTRAINT moves
----
done ALTER

ALTER TABLE car DROP CONSTRAINT moves
----
done ALTER

UPDATE toy SET speed = 0
----
error 23514

ALTER TABLE ONLY car DROP speed
----
done ALTER

ALTER TABLE boat DROP speed
----
done ALTER

-- Without ONLY, the column goes with the last parent that has it.
ALTER TABLE car DROP crew
----
done ALTER

ALTER TABLE boat DROP crew
----
done ALTER

SELECT * FROM amphibian
----
hull:integer | speed:integer | wheels:integer
1 | 30 | 4

ALTER TABLE amphibian DROP speed
----
done ALTER

SELECT * FROM toy
----
hull:integer | wheels:integer
1 | 4

DROP TABLE boat, car CASCADE
----
done DROP
