CREATE ROLE rs_ann

CREATE ROLE rs_bob

CREATE ROLE rs_owner

CREATE ROLE rs_audit BYPASSRLS

CREATE ROLE rs_staff ROLE rs_ann, rs_bob, rs_audit

CREATE SCHEMA rs

GRANT ALL ON SCHEMA rs TO PUBLIC

CREATE TABLE rs.docs (id int PRIMARY KEY, who text, tenant int, body text, twice int GENERATED ALWAYS AS (tenant * 2) STORED)

INSERT INTO rs.docs VALUES (1, 'rs_ann', 1, '10'), (2, 'rs_ann', 2, '20'), (3, 'rs_bob', 1, 'secret'), (4, 'rs_bob', 2, '0'), (5, NULL, 3, 'x')

ALTER TABLE rs.docs OWNER TO rs_owner

GRANT ALL ON rs.docs TO rs_staff

ALTER TABLE rs.docs ENABLE ROW LEVEL SECURITY

SET ROLE rs_ann

-- With no policy, no row is seen or written.
SELECT count(*), row_security_active('rs.docs') FROM rs.docs

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '1')

CREATE POLICY mine ON rs.docs USING (true)

RESET ROLE

CREATE POLICY own ON rs.docs TO rs_staff USING (who = CURRENT_USER)

CREATE POLICY own ON rs.docs USING (true)

CREATE POLICY bad ON rs.docs FOR INSERT USING (true)

CREATE POLICY bad ON rs.docs FOR SELECT WITH CHECK (true)

CREATE POLICY bad ON rs.docs USING (id)

CREATE POLICY bad ON rs.docs USING (max(id) > 1)

COMMENT ON POLICY own ON rs.docs IS 'by name'

SELECT policyname, permissive, roles, cmd, qual, with_check FROM pg_policies WHERE schemaname = 'rs'

SELECT polcmd, obj_description(p.oid, 'pg_policy'), relrowsecurity, relforcerowsecurity FROM pg_policy p JOIN pg_class c ON c.oid = polrelid WHERE polrelid = 'rs.docs'::regclass

SET ROLE rs_ann

-- The hidden rows would fail this test.
SELECT id, body FROM rs.docs WHERE 100 / body::int > 0 ORDER BY id

SELECT count(*), min(id), max(id) FROM rs.docs

SELECT id, body, tableoid::regclass FROM rs.docs GROUP BY id, tableoid ORDER BY id

SELECT id FROM rs.docs ORDER BY id FOR UPDATE

SELECT d FROM rs.docs d JOIN generate_series(1, 20) n ON d.body::int = n

SELECT id FROM rs.docs WHERE id = 3

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '1') RETURNING id, twice

INSERT INTO rs.docs VALUES (7, 'rs_bob', 1, '1')

-- A policy is checked before a key.
INSERT INTO rs.docs VALUES (3, 'rs_bob', 1, '1')

INSERT INTO rs.docs VALUES (3, 'rs_ann', 1, '1')

INSERT INTO rs.docs VALUES (3, 'rs_ann', 1, '1') ON CONFLICT DO NOTHING

INSERT INTO rs.docs VALUES (3, 'rs_ann', 1, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_ann'

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_bob'

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '2') ON CONFLICT (id) DO UPDATE SET body = excluded.body WHERE docs.body::int > 0 RETURNING body

UPDATE rs.docs SET body = body WHERE body::int > 0

UPDATE rs.docs SET body = 'taken' WHERE id = 3

UPDATE rs.docs SET who = 'rs_bob' WHERE id = 1

DELETE FROM rs.docs WHERE id = 3

DELETE FROM rs.docs WHERE id IN (4, 6) RETURNING id

MERGE INTO rs.docs d USING (VALUES (1), (8)) s (id) ON d.id = s.id WHEN MATCHED THEN UPDATE SET body = '11' WHEN NOT MATCHED THEN INSERT VALUES (s.id, CURRENT_USER, 1, '80')

MERGE INTO rs.docs d USING (VALUES (3)) s (id) ON d.id = s.id WHEN MATCHED THEN DELETE

MERGE INTO rs.docs d USING (VALUES (9)) s (id) ON d.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'rs_bob', 1, '9')

WITH gone AS (DELETE FROM rs.docs WHERE id > 2 RETURNING id) SELECT * FROM gone

SELECT count(*) FROM pg_stats WHERE tablename = 'docs'

SET row_security = off

SELECT count(*), min(id), max(id) FROM rs.docs

RESET row_security

SET ROLE rs_audit

SELECT count(*), row_security_active('rs.docs') FROM rs.docs

SET ROLE rs_owner

SELECT count(*), min(id), max(id) FROM rs.docs

-- A view reads as its owner.
CREATE VIEW rs.as_owner AS SELECT id, who, body FROM rs.docs GROUP BY id

CREATE VIEW rs.plain AS SELECT id, who, tenant, body FROM rs.docs

CREATE VIEW rs.as_caller WITH (security_invoker) AS SELECT id, who, body FROM rs.docs

GRANT ALL ON rs.as_owner, rs.plain, rs.as_caller TO PUBLIC

SET ROLE rs_ann

SELECT (SELECT count(*) FROM rs.as_owner), (SELECT count(*) FROM rs.as_caller)

UPDATE rs.as_caller SET body = body

UPDATE rs.plain SET body = body

SET ROLE rs_owner

ALTER TABLE rs.docs FORCE ROW LEVEL SECURITY

CREATE POLICY third ON rs.docs TO rs_owner USING (tenant = 3)

CREATE MATERIALIZED VIEW rs.kept AS SELECT id FROM rs.docs

SELECT * FROM rs.kept

SET ROLE rs_ann

SELECT * FROM rs.as_owner

INSERT INTO rs.plain VALUES (10, 'rs_ann', 1, '1')

RESET ROLE

-- A restrictive policy, on a parameter.
CREATE POLICY tenancy ON rs.docs AS RESTRICTIVE USING (tenant = current_setting('app.tenant')::int)

CREATE POLICY shared ON rs.docs FOR SELECT USING (twice = 4)

SET ROLE rs_ann

SET app.tenant = '1'

SELECT id FROM rs.docs ORDER BY id

SET app.tenant = '2'

SELECT id FROM rs.docs ORDER BY id

SELECT id FROM rs.docs ORDER BY id FOR SHARE

INSERT INTO rs.docs VALUES (10, 'rs_ann', 1, '1')

MERGE INTO rs.docs d USING (VALUES (4)) s (id) ON d.id = s.id WHEN MATCHED THEN UPDATE SET who = 'rs_ann'

MERGE INTO rs.docs d USING (VALUES (4)) s (id) ON d.id = s.id WHEN MATCHED THEN DELETE

INSERT INTO rs.docs VALUES (4, 'rs_ann', 2, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_ann'

INSERT INTO rs.docs VALUES (4, 'rs_ann', 2, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_ann' WHERE docs.body = 'other'

RESET ROLE

DROP POLICY tenancy ON rs.docs

DROP POLICY tenancy ON rs.docs

DROP POLICY IF EXISTS tenancy ON rs.docs

-- A policy's subquery reads with the user's privileges.
CREATE TABLE rs.members (tenant int, who text)

INSERT INTO rs.members VALUES (3, 'rs_ann'), (1, 'rs_bob')

ALTER POLICY shared ON rs.docs USING (EXISTS (SELECT FROM rs.members m WHERE m.tenant = docs.tenant AND m.who = CURRENT_USER))

SET ROLE rs_ann

SELECT id FROM rs.docs ORDER BY id

RESET ROLE

GRANT SELECT ON rs.members TO PUBLIC

ALTER TABLE rs.docs RENAME who TO author

ALTER POLICY own ON rs.docs RENAME TO authored

SELECT qual FROM pg_policies WHERE policyname = 'authored'

SET ROLE rs_ann

SELECT id FROM rs.docs ORDER BY id

RESET ROLE

ALTER TABLE rs.members ENABLE ROW LEVEL SECURITY

CREATE POLICY circle ON rs.members USING (tenant IN (SELECT tenant FROM rs.docs))

SET ROLE rs_ann

SELECT id FROM rs.docs

RESET ROLE

DROP TABLE rs.members

ALTER TABLE rs.members DROP COLUMN who

ALTER TABLE rs.members ALTER tenant TYPE bigint

DROP TABLE rs.members CASCADE

SELECT policyname FROM pg_policies WHERE schemaname = 'rs' ORDER BY 1

-- Only the policies of the table that is named apply.
CREATE TYPE rs.level AS ENUM ('open', 'closed')

CREATE FUNCTION rs.is_small(n int) RETURNS boolean LANGUAGE sql RETURN n < 100

CREATE TABLE rs.parts (k int, level rs.level) PARTITION BY RANGE (k)

CREATE TABLE rs.low PARTITION OF rs.parts FOR VALUES FROM (0) TO (10)

CREATE TABLE rs.high PARTITION OF rs.parts DEFAULT

INSERT INTO rs.parts VALUES (1, 'open'), (2, 'closed'), (11, 'open'), (12, 'closed')

GRANT ALL ON rs.parts, rs.low TO PUBLIC

ALTER TABLE rs.parts ENABLE ROW LEVEL SECURITY

ALTER TABLE rs.high ENABLE ROW LEVEL SECURITY

CREATE POLICY reading ON rs.parts FOR SELECT USING (level = 'open')

CREATE POLICY adding ON rs.parts FOR INSERT WITH CHECK (rs.is_small(k))

CREATE POLICY changing ON rs.parts FOR UPDATE USING (true) WITH CHECK (k < 50)

ALTER TYPE rs.level RENAME VALUE 'open' TO 'public'

DROP FUNCTION rs.is_small

SET ROLE rs_bob

SELECT k, tableoid::regclass FROM rs.parts ORDER BY k

SELECT count(*) FROM rs.low

SELECT count(*) FROM ONLY rs.parts

INSERT INTO rs.parts VALUES (3, 'closed') RETURNING 1

INSERT INTO rs.parts VALUES (4, 'closed') RETURNING k

INSERT INTO rs.parts VALUES (400, 'public')

UPDATE rs.parts SET k = k + 20

UPDATE rs.parts SET level = 'closed' WHERE k = 21

UPDATE rs.parts SET k = 60

UPDATE rs.parts SET k = 40

DELETE FROM rs.parts

RESET ROLE

-- Foreign keys see every row.
CREATE TABLE rs.notes (doc int REFERENCES rs.docs ON DELETE CASCADE)

INSERT INTO rs.notes VALUES (1)

GRANT INSERT ON rs.notes TO PUBLIC

SET ROLE rs_ann

INSERT INTO rs.notes VALUES (3)

DELETE FROM rs.docs WHERE id = 1

RESET ROLE

SELECT * FROM rs.notes

CREATE TABLE rs.orders AS SELECT * FROM orders

ALTER TABLE rs.orders ENABLE ROW LEVEL SECURITY

CREATE POLICY tiered ON rs.orders USING (customer_id % 3 = 0)

GRANT SELECT ON rs.orders TO PUBLIC

SET ROLE rs_ann

SELECT count(*), sum(a.order_id) FROM rs.orders a JOIN rs.orders b USING (customer_id) WHERE 1 / (1 - a.customer_id % 3) = 1

RESET ROLE

ALTER TABLE rs.plain ENABLE ROW LEVEL SECURITY

DROP ROLE rs_staff

DROP OWNED BY rs_staff

SELECT policyname FROM pg_policies WHERE tablename = 'docs'

DROP SCHEMA rs CASCADE

DROP ROLE rs_ann, rs_bob, rs_owner, rs_audit, rs_staff
