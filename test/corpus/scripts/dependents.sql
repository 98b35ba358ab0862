-- What depends on a type, a function or a relation, and what CASCADE leaves of it.
CREATE SCHEMA needed

CREATE TYPE needed.mood AS ENUM ('calm', 'cross')

CREATE FUNCTION needed.twice(x integer) RETURNS integer LANGUAGE sql IMMUTABLE RETURN twice.x * 2

CREATE DOMAIN needed.positive AS integer CHECK (VALUE > 0)

CREATE DOMAIN modest AS integer CHECK (needed.twice(VALUE) < 100) CHECK (VALUE <> 7)

CREATE TYPE tagged AS (m needed.mood, n integer)

CREATE TABLE holders (id integer PRIMARY KEY, m needed.mood, ms needed.mood[], p needed.positive UNIQUE, q modest,
  next integer GENERATED ALWAYS AS (p + 1) STORED, doubled integer GENERATED ALWAYS AS (needed.twice(id)) STORED,
  d integer DEFAULT needed.twice(4) CHECK (needed.twice(d) < 50))

CREATE TABLE holders_child (own text) INHERITS (holders)

CREATE TABLE referrers (p integer REFERENCES holders (p))

CREATE TABLE by_mood (m needed.mood) PARTITION BY LIST (m)

CREATE TABLE by_mood_rest PARTITION OF by_mood DEFAULT

CREATE VIEW cross_holders AS SELECT id FROM holders WHERE m IS NOT NULL

CREATE VIEW holder_ids AS SELECT id FROM holders

INSERT INTO holders (id, m, ms, p, q) VALUES (1, 'calm', '{cross}', 3, 4)

INSERT INTO holders_child (id, m, p, own) VALUES (2, 'cross', 5, 'kept')

-- A body that names its function is shown in a form that outlasts the name.
ALTER FUNCTION needed.twice RENAME TO doubling

SELECT pg_get_functiondef('needed.doubling'::regproc) LIKE '%twice%' AS stale

DROP FUNCTION needed.doubling

DROP FUNCTION needed.doubling CASCADE

-- The domain has lost one check, and its column stays.
INSERT INTO holders (id, q, d) VALUES (3, 90, 90) RETURNING id, q, d

INSERT INTO holders (id, q) VALUES (4, 7)

SELECT doubled FROM holders

DROP TYPE needed.mood

DROP SCHEMA needed CASCADE

SELECT * FROM holders ORDER BY id

SELECT * FROM holders_child

SELECT * FROM holder_ids ORDER BY id

SELECT * FROM cross_holders

SELECT * FROM by_mood_rest

SELECT (ROW(1)::tagged).*

INSERT INTO referrers VALUES (99)

-- A regclass constant means the relation that it named.
CREATE VIEW named AS SELECT 'referrers'::regclass::text AS name

ALTER TABLE referrers RENAME TO renamed

CREATE TABLE referrers (other integer)

SELECT * FROM named

SELECT pg_get_viewdef('named') LIKE '%''renamed''::regclass%' AS restated

DROP TABLE renamed

DROP TABLE renamed CASCADE

SELECT * FROM named

-- The default of a view's computed column has nowhere to go.
CREATE VIEW computed AS SELECT other, other + 1 AS more FROM referrers

ALTER VIEW computed ALTER more SET DEFAULT 5

INSERT INTO computed (other) VALUES (1)

UPDATE computed SET other = 2

-- A subquery of DO UPDATE sees the table as it was before the statement.
WITH added AS (INSERT INTO holders (id) VALUES (10) RETURNING id)
INSERT INTO holders (id) SELECT 1 FROM added ON CONFLICT (id) DO UPDATE SET d = (SELECT count(*) FROM holders) RETURNING id, d

WITH gone AS (DELETE FROM holders WHERE id = 3 RETURNING id)
INSERT INTO holders (id) SELECT unnest(ARRAY[id, 10]) FROM gone ON CONFLICT (id) DO UPDATE SET d = (SELECT count(*) FROM holders)

SELECT id, d FROM holders ORDER BY id

-- Nothing permanent may need what goes with the session.
CREATE TEMPORARY SEQUENCE fleeting

ALTER TABLE referrers ALTER other SET DEFAULT nextval('fleeting')
---- refused

DROP SEQUENCE fleeting CASCADE

DROP TABLE holders, referrers CASCADE

DROP TYPE tagged, modest
