-- What depends on a type, a function or a relation, and what CASCADE leaves of it.
CREATE SCHEMA needed
----
done CREATE

CREATE TYPE needed.mood AS ENUM ('calm', 'cross')
----
done CREATE

CREATE FUNCTION needed.twice(x integer) RETURNS integer LANGUAGE sql IMMUTABLE RETURN twice.x * 2
----
done CREATE

CREATE DOMAIN needed.positive AS integer CHECK (VALUE > 0)
----
done CREATE

CREATE DOMAIN modest AS integer CHECK (needed.twice(VALUE) < 100) CHECK (VALUE <> 7)
----
done CREATE

CREATE TYPE tagged AS (m needed.mood, n integer)
----
done CREATE

CREATE TABLE holders (id integer PRIMARY KEY, m needed.mood, ms needed.mood[], p needed.positive UNIQUE, q modest,
  next integer GENERATED ALWAYS AS (p + 1) STORED, doubled integer GENERATED ALWAYS AS (needed.twice(id)) STORED,
  d integer DEFAULT needed.twice(4) CHECK (needed.twice(d) < 50))
----
done CREATE

CREATE TABLE holders_child (own text) INHERITS (holders)
----
done CREATE

CREATE TABLE referrers (p integer REFERENCES holders (p))
----
done CREATE

CREATE TABLE by_mood (m needed.mood) PARTITION BY LIST (m)
----
done CREATE

CREATE TABLE by_mood_rest PARTITION OF by_mood DEFAULT
----
done CREATE

CREATE VIEW cross_holders AS SELECT id FROM holders WHERE m IS NOT NULL
----
done CREATE

CREATE VIEW holder_ids AS SELECT id FROM holders
----
done CREATE

INSERT INTO holders (id, m, ms, p, q) VALUES (1, 'calm', '{cross}', 3, 4)
----
done INSERT 1

INSERT INTO holders_child (id, m, p, own) VALUES (2, 'cross', 5, 'kept')
----
done INSERT 1

-- A body that names its function is shown in a form that outlasts the name.
ALTER FUNCTION needed.twice RENAME TO doubling
----
done ALTER

SELECT pg_get_functiondef('needed.doubling'::regproc) LIKE '%twice%' AS stale
----
stale:boolean
f

DROP FUNCTION needed.doubling
----
error 2BP01

DROP FUNCTION needed.doubling CASCADE
----
done DROP

-- The domain has lost one check, and its column stays.
INSERT INTO holders (id, q, d) VALUES (3, 90, 90) RETURNING id, q, d
----
id:integer | q:integer | d:integer
3 | 90 | 90

INSERT INTO holders (id, q) VALUES (4, 7)
----
error 23514

SELECT doubled FROM holders
----
error 42703

DROP TYPE needed.mood
----
error 2BP01

DROP SCHEMA needed CASCADE
----
done DROP

SELECT * FROM holders ORDER BY id
----
id:integer | q:integer | d:integer
1 | 4 | 8
2 | NULL | 8
3 | 90 | 90

SELECT * FROM holders_child
----
id:integer | q:integer | d:integer | own:text
2 | NULL | 8 | kept

SELECT * FROM holder_ids ORDER BY id
----
id:integer
1
2
3

SELECT * FROM cross_holders
----
error 42P01

SELECT * FROM by_mood_rest
----
error 42P01

SELECT (ROW(1)::tagged).*
----
n:integer
1

INSERT INTO referrers VALUES (99)
----
done INSERT 1

-- A regclass constant means the relation that it named.
CREATE VIEW named AS SELECT 'referrers'::regclass::text AS name
----
done CREATE

ALTER TABLE referrers RENAME TO renamed
----
done ALTER

CREATE TABLE referrers (other integer)
----
done CREATE

SELECT * FROM named
----
name:text
renamed

SELECT pg_get_viewdef('named') LIKE '%''renamed''::regclass%' AS restated
----
restated:boolean
t

DROP TABLE renamed
----
error 2BP01

DROP TABLE renamed CASCADE
----
done DROP

SELECT * FROM named
----
error 42P01

-- The default of a view's computed column has nowhere to go.
CREATE VIEW computed AS SELECT other, other + 1 AS more FROM referrers
----
done CREATE

ALTER VIEW computed ALTER more SET DEFAULT 5
----
done ALTER

INSERT INTO computed (other) VALUES (1)
----
error 0A000

UPDATE computed SET other = 2
----
done UPDATE 0

-- A subquery of DO UPDATE sees the table as it was before the statement.
WITH added AS (INSERT INTO holders (id) VALUES (10) RETURNING id)
INSERT INTO holders (id) SELECT 1 FROM added ON CONFLICT (id) DO UPDATE SET d = (SELECT count(*) FROM holders) RETURNING id, d
----
id:integer | d:integer
1 | 3

WITH gone AS (DELETE FROM holders WHERE id = 3 RETURNING id)
INSERT INTO holders (id) SELECT unnest(ARRAY[id, 10]) FROM gone ON CONFLICT (id) DO UPDATE SET d = (SELECT count(*) FROM holders)
----
done INSERT 2

SELECT id, d FROM holders ORDER BY id
----
id:integer | d:integer
1 | 3
2 | 8
3 | NULL
10 | 4

-- A field of a row is read by its name, so no change may take that away.
CREATE TABLE pairs (a integer, b integer, c integer)
----
done CREATE

INSERT INTO pairs VALUES (1, 2, 3)
----
done INSERT 1

CREATE FUNCTION all_pairs() RETURNS SETOF pairs LANGUAGE sql AS 'TABLE pairs'
----
done CREATE

CREATE FUNCTION first_of(pairs) RETURNS integer LANGUAGE sql RETURN $1.a
----
done CREATE

CREATE VIEW seconds AS SELECT b FROM all_pairs()
----
done CREATE

ALTER TABLE pairs RENAME c TO d
----
done ALTER

ALTER TABLE pairs DROP d
----
done ALTER

ALTER TABLE pairs ALTER b TYPE text
----
error 0A000

SELECT b, first_of(p) FROM pairs p JOIN seconds USING (b)
----
b:integer | first_of:integer
2 | 1

ALTER TABLE pairs RENAME a TO x
---- refused

ALTER TABLE pairs RENAME b TO y
---- refused

DROP TABLE pairs CASCADE
----
done DROP

-- Nothing permanent may need what goes with the session.
CREATE TEMPORARY SEQUENCE fleeting
----
done CREATE

ALTER TABLE referrers ALTER other SET DEFAULT nextval('fleeting')
---- refused

DROP SEQUENCE fleeting CASCADE
----
done DROP

DROP TABLE holders, referrers CASCADE
----
done DROP

DROP TYPE tagged, modest
----
done DROP
