CREATE ROLE rs_ann
----
done CREATE

CREATE ROLE rs_bob
----
done CREATE

CREATE ROLE rs_owner
----
done CREATE

CREATE ROLE rs_audit BYPASSRLS
----
done CREATE

CREATE ROLE rs_staff ROLE rs_ann, rs_bob, rs_audit
----
done CREATE

CREATE SCHEMA rs
----
done CREATE

GRANT ALL ON SCHEMA rs TO PUBLIC
----
done GRANT

CREATE TABLE rs.docs (id int PRIMARY KEY, who text, tenant int, body text, twice int GENERATED ALWAYS AS (tenant * 2) STORED)
----
done CREATE

INSERT INTO rs.docs VALUES (1, 'rs_ann', 1, '10'), (2, 'rs_ann', 2, '20'), (3, 'rs_bob', 1, 'secret'), (4, 'rs_bob', 2, '0'), (5, NULL, 3, 'x')
----
done INSERT 5

ALTER TABLE rs.docs OWNER TO rs_owner
----
done ALTER

GRANT ALL ON rs.docs TO rs_staff
----
done GRANT

ALTER TABLE rs.docs ENABLE ROW LEVEL SECURITY
----
done ALTER

SET ROLE rs_ann
----
done SET

-- With no policy, no row is seen or written.
SELECT count(*), row_security_active('rs.docs') FROM rs.docs
----
count:bigint | row_security_active:boolean
0 | t

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '1')
----
error 42501

CREATE POLICY mine ON rs.docs USING (true)
----
error 42501

RESET ROLE
----
done RESET

CREATE POLICY own ON rs.docs TO rs_staff USING (who = CURRENT_USER)
----
done CREATE

CREATE POLICY own ON rs.docs USING (true)
----
error 42710

CREATE POLICY bad ON rs.docs FOR INSERT USING (true)
----
error 42601

CREATE POLICY bad ON rs.docs FOR SELECT WITH CHECK (true)
----
error 42601

CREATE POLICY bad ON rs.docs USING (id)
----
error 42804

CREATE POLICY bad ON rs.docs USING (max(id) > 1)
----
error 42803

COMMENT ON POLICY own ON rs.docs IS 'by name'
----
done COMMENT

SELECT policyname::text, permissive, roles::text[], cmd, qual, with_check FROM pg_policies WHERE schemaname = 'rs'
----
policyname:text | permissive:text | roles:text[] | cmd:text | qual:text | with_check:text
own | PERMISSIVE | {rs_staff} | ALL | (who = CURRENT_USER) | NULL

SELECT polcmd::text, obj_description(p.oid, 'pg_policy'), relrowsecurity, relforcerowsecurity FROM pg_policy p JOIN pg_class c ON c.oid = polrelid WHERE polrelid = 'rs.docs'::regclass
----
polcmd:text | obj_description:text | relrowsecurity:boolean | relforcerowsecurity:boolean
* | by name | t | f

SET ROLE rs_ann
----
done SET

-- The hidden rows would fail this test.
SELECT id, body FROM rs.docs WHERE 100 / body::int > 0 ORDER BY id
----
id:integer | body:text
1 | 10
2 | 20

SELECT count(*), min(id), max(id) FROM rs.docs
----
count:bigint | min:integer | max:integer
2 | 1 | 2

SELECT id, body, tableoid::regclass::text AS home FROM rs.docs GROUP BY id, tableoid ORDER BY id
----
id:integer | body:text | home:text
1 | 10 | rs.docs
2 | 20 | rs.docs

SELECT id FROM rs.docs ORDER BY id FOR UPDATE
----
id:integer
1
2

SELECT d::text FROM rs.docs d JOIN generate_series(1, 20) n ON d.body::int = n
---- unordered
d:text
(1,rs_ann,1,10,2)
(2,rs_ann,2,20,4)

SELECT id FROM rs.docs WHERE id = 3
----
id:integer

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '1') RETURNING id, twice
----
id:integer | twice:integer
6 | 2

INSERT INTO rs.docs VALUES (7, 'rs_bob', 1, '1')
----
error 42501

-- A policy is checked before a key.
INSERT INTO rs.docs VALUES (3, 'rs_bob', 1, '1')
----
error 42501

INSERT INTO rs.docs VALUES (3, 'rs_ann', 1, '1')
----
error 23505

INSERT INTO rs.docs VALUES (3, 'rs_ann', 1, '1') ON CONFLICT DO NOTHING
----
done INSERT 0

INSERT INTO rs.docs VALUES (3, 'rs_ann', 1, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_ann'
----
error 42501

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_bob'
----
error 42501

INSERT INTO rs.docs VALUES (6, 'rs_ann', 1, '2') ON CONFLICT (id) DO UPDATE SET body = excluded.body WHERE docs.body::int > 0 RETURNING body
----
body:text
2

UPDATE rs.docs SET body = body WHERE body::int > 0
----
done UPDATE 3

UPDATE rs.docs SET body = 'taken' WHERE id = 3
----
done UPDATE 0

UPDATE rs.docs SET who = 'rs_bob' WHERE id = 1
----
error 42501

DELETE FROM rs.docs WHERE id = 3
----
done DELETE 0

DELETE FROM rs.docs WHERE id IN (4, 6) RETURNING id
----
id:integer
6

MERGE INTO rs.docs d USING (VALUES (1), (8)) s (id) ON d.id = s.id WHEN MATCHED THEN UPDATE SET body = '11' WHEN NOT MATCHED THEN INSERT VALUES (s.id, CURRENT_USER, 1, '80')
----
done MERGE 2

MERGE INTO rs.docs d USING (VALUES (3)) s (id) ON d.id = s.id WHEN MATCHED THEN DELETE
----
done MERGE 0

MERGE INTO rs.docs d USING (VALUES (9)) s (id) ON d.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'rs_bob', 1, '9')
----
error 42501

WITH gone AS (DELETE FROM rs.docs WHERE id > 2 RETURNING id) SELECT * FROM gone
----
id:integer
8

SELECT count(*) FROM pg_stats WHERE tablename = 'docs'
----
count:bigint
0

SET row_security = off
----
done SET

SELECT count(*), min(id), max(id) FROM rs.docs
----
error 42501

RESET row_security
----
done RESET

SET ROLE rs_audit
----
done SET

SELECT count(*), row_security_active('rs.docs') FROM rs.docs
----
count:bigint | row_security_active:boolean
5 | f

SET ROLE rs_owner
----
done SET

SELECT count(*), min(id), max(id) FROM rs.docs
----
count:bigint | min:integer | max:integer
5 | 1 | 5

-- A view reads as its owner.
CREATE VIEW rs.as_owner AS SELECT id, who, body FROM rs.docs GROUP BY id
----
done CREATE

CREATE VIEW rs.plain AS SELECT id, who, tenant, body FROM rs.docs
----
done CREATE

CREATE VIEW rs.as_caller WITH (security_invoker) AS SELECT id, who, body FROM rs.docs
----
done CREATE

GRANT ALL ON rs.as_owner, rs.plain, rs.as_caller TO PUBLIC
----
done GRANT

SET ROLE rs_ann
----
done SET

SELECT (SELECT count(*) FROM rs.as_owner), (SELECT count(*) FROM rs.as_caller)
----
count:bigint | count:bigint
5 | 2

UPDATE rs.as_caller SET body = body
----
done UPDATE 2

UPDATE rs.plain SET body = body
----
done UPDATE 5

SET ROLE rs_owner
----
done SET

ALTER TABLE rs.docs FORCE ROW LEVEL SECURITY
----
done ALTER

CREATE POLICY third ON rs.docs TO rs_owner USING (tenant = 3)
----
done CREATE

CREATE MATERIALIZED VIEW rs.kept AS SELECT id FROM rs.docs
----
done SELECT 1

SELECT * FROM rs.kept
----
id:integer
5

SET ROLE rs_ann
----
done SET

SELECT * FROM rs.as_owner
----
id:integer | who:text | body:text
5 | NULL | x

INSERT INTO rs.plain VALUES (10, 'rs_ann', 1, '1')
----
error 42501

RESET ROLE
----
done RESET

-- A restrictive policy, on a parameter.
CREATE POLICY tenancy ON rs.docs AS RESTRICTIVE USING (tenant = current_setting('app.tenant')::int)
----
done CREATE

CREATE POLICY shared ON rs.docs FOR SELECT USING (twice = 4)
----
done CREATE

SET ROLE rs_ann
----
done SET

SET app.tenant = '1'
----
done SET

SELECT id FROM rs.docs ORDER BY id
----
id:integer
1

SET app.tenant = '2'
----
done SET

SELECT id FROM rs.docs ORDER BY id
----
id:integer
2
4

SELECT id FROM rs.docs ORDER BY id FOR SHARE
----
id:integer
2

INSERT INTO rs.docs VALUES (10, 'rs_ann', 1, '1')
----
error 42501

MERGE INTO rs.docs d USING (VALUES (4)) s (id) ON d.id = s.id WHEN MATCHED THEN UPDATE SET who = 'rs_ann'
----
error 42501

MERGE INTO rs.docs d USING (VALUES (4)) s (id) ON d.id = s.id WHEN MATCHED THEN DELETE
----
error 42501

INSERT INTO rs.docs VALUES (4, 'rs_ann', 2, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_ann'
----
error 42501

INSERT INTO rs.docs VALUES (4, 'rs_ann', 2, '1') ON CONFLICT (id) DO UPDATE SET who = 'rs_ann' WHERE docs.body = 'other'
----
error 42501

RESET ROLE
----
done RESET

DROP POLICY tenancy ON rs.docs
----
done DROP

DROP POLICY tenancy ON rs.docs
----
error 42704

DROP POLICY IF EXISTS tenancy ON rs.docs
----
done DROP

-- A policy's subquery reads with the user's privileges.
CREATE TABLE rs.members (tenant int, who text)
----
done CREATE

INSERT INTO rs.members VALUES (3, 'rs_ann'), (1, 'rs_bob')
----
done INSERT 2

ALTER POLICY shared ON rs.docs USING (EXISTS (SELECT FROM rs.members m WHERE m.tenant = docs.tenant AND m.who = CURRENT_USER))
----
done ALTER

SET ROLE rs_ann
----
done SET

SELECT id FROM rs.docs ORDER BY id
----
error 42501

RESET ROLE
----
done RESET

GRANT SELECT ON rs.members TO PUBLIC
----
done GRANT

ALTER TABLE rs.docs RENAME who TO author
----
done ALTER

ALTER POLICY own ON rs.docs RENAME TO authored
----
done ALTER

SELECT qual FROM pg_policies WHERE policyname = 'authored'
----
qual:text
(author = CURRENT_USER)

SET ROLE rs_ann
----
done SET

SELECT id FROM rs.docs ORDER BY id
----
id:integer
1
2
5

RESET ROLE
----
done RESET

ALTER TABLE rs.members ENABLE ROW LEVEL SECURITY
----
done ALTER

CREATE POLICY circle ON rs.members USING (tenant IN (SELECT tenant FROM rs.docs))
----
done CREATE

SET ROLE rs_ann
----
done SET

SELECT id FROM rs.docs
----
error 42P17

RESET ROLE
----
done RESET

DROP TABLE rs.members
----
error 2BP01

ALTER TABLE rs.members DROP COLUMN who
----
error 2BP01

ALTER TABLE rs.members ALTER tenant TYPE bigint
----
error 0A000

DROP TABLE rs.members CASCADE
----
done DROP

SELECT policyname::text FROM pg_policies WHERE schemaname = 'rs' ORDER BY 1
----
policyname:text
authored
third

-- Only the policies of the table that is named apply.
CREATE TYPE rs.level AS ENUM ('open', 'closed')
----
done CREATE

CREATE FUNCTION rs.is_small(n int) RETURNS boolean LANGUAGE sql RETURN n < 100
----
done CREATE

CREATE TABLE rs.parts (k int, level rs.level) PARTITION BY RANGE (k)
----
done CREATE

CREATE TABLE rs.low PARTITION OF rs.parts FOR VALUES FROM (0) TO (10)
----
done CREATE

CREATE TABLE rs.high PARTITION OF rs.parts DEFAULT
----
done CREATE

INSERT INTO rs.parts VALUES (1, 'open'), (2, 'closed'), (11, 'open'), (12, 'closed')
----
done INSERT 4

GRANT ALL ON rs.parts, rs.low TO PUBLIC
----
done GRANT

ALTER TABLE rs.parts ENABLE ROW LEVEL SECURITY
----
done ALTER

ALTER TABLE rs.high ENABLE ROW LEVEL SECURITY
----
done ALTER

CREATE POLICY reading ON rs.parts FOR SELECT USING (level = 'open')
----
done CREATE

CREATE POLICY adding ON rs.parts FOR INSERT WITH CHECK (rs.is_small(k))
----
done CREATE

CREATE POLICY changing ON rs.parts FOR UPDATE USING (true) WITH CHECK (k < 50)
----
done CREATE

ALTER TYPE rs.level RENAME VALUE 'open' TO 'public'
----
done ALTER

DROP FUNCTION rs.is_small
----
error 2BP01

SET ROLE rs_bob
----
done SET

SELECT k, tableoid = 'rs.low'::regclass AS is_low FROM rs.parts ORDER BY k
----
k:integer | is_low:boolean
1 | t
11 | f

SELECT count(*) FROM rs.low
----
count:bigint
2

SELECT count(*) FROM ONLY rs.parts
----
count:bigint
0

INSERT INTO rs.parts VALUES (3, 'closed') RETURNING 1
----
?column?:integer
1

INSERT INTO rs.parts VALUES (4, 'closed') RETURNING k
----
error 42501

INSERT INTO rs.parts VALUES (400, 'public')
----
error 42501

UPDATE rs.parts SET k = k + 20
----
done UPDATE 2

UPDATE rs.parts SET level = 'closed' WHERE k = 21
----
error 42501

UPDATE rs.parts SET k = 60
----
error 42501

UPDATE rs.parts SET k = 40
----
done UPDATE 5

DELETE FROM rs.parts
----
done DELETE 0

RESET ROLE
----
done RESET

-- Foreign keys see every row.
CREATE TABLE rs.notes (doc int REFERENCES rs.docs ON DELETE CASCADE)
----
done CREATE

INSERT INTO rs.notes VALUES (1)
----
done INSERT 1

GRANT INSERT ON rs.notes TO PUBLIC
----
done GRANT

SET ROLE rs_ann
----
done SET

INSERT INTO rs.notes VALUES (3)
----
done INSERT 1

DELETE FROM rs.docs WHERE id = 1
----
done DELETE 1

RESET ROLE
----
done RESET

SELECT * FROM rs.notes
----
doc:integer
3

CREATE TABLE rs.orders AS SELECT * FROM orders
----
done SELECT 300

ALTER TABLE rs.orders ENABLE ROW LEVEL SECURITY
----
done ALTER

CREATE POLICY tiered ON rs.orders USING (customer_id % 3 = 0)
----
done CREATE

GRANT SELECT ON rs.orders TO PUBLIC
----
done GRANT

SET ROLE rs_ann
----
done SET

SELECT count(*), sum(a.order_id) FROM rs.orders a JOIN rs.orders b USING (customer_id) WHERE 1 / (1 - a.customer_id % 3) = 1
----
count:bigint | sum:numeric
259 | 31624

RESET ROLE
----
done RESET

ALTER TABLE rs.plain ENABLE ROW LEVEL SECURITY
----
error 42809

DROP ROLE rs_staff
----
error 2BP01

DROP OWNED BY rs_staff
----
done DROP

SELECT policyname::text FROM pg_policies WHERE tablename = 'docs'
----
policyname:text
third

-- A refresh lends a materialized view none of the refresher's privileges.
CREATE SEQUENCE public.rs_numbers
----
done CREATE

GRANT ALL ON SCHEMA rs TO rs_ann
----
done GRANT

SET ROLE rs_ann
----
done SET

CREATE MATERIALIZED VIEW rs.moved AS SELECT setval('public.rs_numbers', 99) WITH NO DATA
----
done CREATE

CREATE MATERIALIZED VIEW rs.asked AS SELECT has_sequence_privilege('public.rs_numbers', 'update') AS may WITH NO DATA
----
done CREATE

RESET ROLE
----
done RESET

REFRESH MATERIALIZED VIEW rs.moved
----
error 42501

REFRESH MATERIALIZED VIEW rs.asked
----
done REFRESH

SELECT may, (SELECT last_value FROM public.rs_numbers) FROM rs.asked
----
may:boolean | last_value:bigint
f | 1

DROP SEQUENCE public.rs_numbers CASCADE
----
done DROP

DROP SCHEMA rs CASCADE
----
done DROP

DROP ROLE rs_ann, rs_bob, rs_owner, rs_audit, rs_staff
----
done DROP
