CREATE ROLE gr_owner
----
done CREATE

CREATE ROLE gr_a
----
done CREATE

CREATE ROLE gr_b
----
done CREATE

CREATE ROLE gr_c
----
done CREATE

CREATE SCHEMA gr
----
done CREATE

GRANT ALL ON SCHEMA gr TO PUBLIC
----
done GRANT

CREATE TABLE gr.staff (id int PRIMARY KEY, name text, pay int)
----
done CREATE

INSERT INTO gr.staff VALUES (1, 'a', 10), (2, 'b', 20)
----
done INSERT 2

ALTER TABLE gr.staff OWNER TO gr_owner
----
done ALTER

-- Privileges on columns.
GRANT SELECT (id, name), INSERT (id, name), UPDATE (name), REFERENCES (id) ON gr.staff TO gr_a
----
done GRANT

GRANT DELETE (id) ON gr.staff TO gr_a
----
error 0LP01

GRANT SELECT (nothing) ON gr.staff TO gr_a
----
error 42703

SELECT attname::text, attacl::text[] FROM pg_attribute WHERE attrelid = 'gr.staff'::regclass AND attnum > 0 ORDER BY attnum
----
attname:text | attacl:text[]
id | {gr_a=arx/gr_owner}
name | {gr_a=arw/gr_owner}
pay | NULL

SELECT attname::text, has_column_privilege('gr_a', attrelid, attname, 'select'), has_column_privilege('gr_a', attrelid, attnum, 'update') FROM pg_attribute WHERE attrelid = 'gr.staff'::regclass AND attnum > 0 ORDER BY attnum
----
attname:text | has_column_privilege:boolean | has_column_privilege:boolean
id | t | f
name | t | t
pay | f | f

SET ROLE gr_a
----
done SET

SELECT has_table_privilege('gr.staff', 'select'), has_any_column_privilege('gr.staff', 'select'), has_column_privilege('gr.staff', 'id', 'select')
----
has_table_privilege:boolean | has_any_column_privilege:boolean | has_column_privilege:boolean
f | t | t

SELECT column_name::text, privilege_type::text FROM information_schema.column_privileges WHERE table_schema = 'gr' AND grantee = 'gr_a' ORDER BY 1, 2
----
column_name:text | privilege_type:text
id | INSERT
id | REFERENCES
id | SELECT
name | INSERT
name | SELECT
name | UPDATE

SELECT column_name::text FROM information_schema.columns WHERE table_schema = 'gr' ORDER BY 1
----
column_name:text
id
name

SELECT id, name FROM gr.staff ORDER BY id FOR UPDATE
----
id:integer | name:text
1 | a
2 | b

SELECT count(*) FROM gr.staff
----
count:bigint
2

SELECT * FROM gr.staff
----
error 42501

SELECT s FROM gr.staff s
----
error 42501

SELECT id FROM gr.staff ORDER BY pay
----
error 42501

SELECT z FROM gr.staff s (x, y, z)
----
error 42501

SELECT 1 FROM gr.staff JOIN (SELECT 10 AS pay) p USING (pay)
----
error 42501

SELECT 1 FROM gr.staff NATURAL JOIN gr.staff b
----
error 42501

SELECT j.pay FROM (gr.staff CROSS JOIN (SELECT 1 AS one) o) j
----
error 42501

SELECT (SELECT pay) FROM gr.staff
----
error 42501

INSERT INTO gr.staff VALUES (3, 'c') RETURNING name
----
name:text
c

INSERT INTO gr.staff VALUES (4, 'd', 1)
----
error 42501

INSERT INTO gr.staff VALUES (4, 'd') RETURNING pay
----
error 42501

INSERT INTO gr.staff VALUES (3, 'e') ON CONFLICT (id) DO UPDATE SET name = excluded.name
----
done INSERT 1

INSERT INTO gr.staff VALUES (3, 'e') ON CONFLICT (id) DO UPDATE SET name = staff.pay
----
error 42501

INSERT INTO gr.staff VALUES (3, 'e') ON CONFLICT (id) DO UPDATE SET pay = 1
----
error 42501

UPDATE gr.staff SET name = upper(name) WHERE id = 1
----
done UPDATE 1

UPDATE gr.staff SET pay = 0 WHERE id = 1
----
error 42501

UPDATE gr.staff SET name = pay WHERE id = 1
----
error 42501

UPDATE gr.staff SET name = 'x' WHERE pay > 10
----
error 42501

DELETE FROM gr.staff WHERE id = 1
----
error 42501

MERGE INTO gr.staff s USING (SELECT 1 AS id) o ON s.id = o.id WHEN MATCHED THEN UPDATE SET name = 'm'
----
done MERGE 1

MERGE INTO gr.staff s USING (SELECT 1 AS id) o ON s.id = o.id WHEN MATCHED AND pay > 0 THEN UPDATE SET name = 'm'
----
error 42501

CREATE TABLE gr.tasks (staff int REFERENCES gr.staff)
----
done CREATE

CREATE VIEW gr.names AS SELECT id, name FROM gr.staff
----
done CREATE

CREATE VIEW gr.pays AS SELECT id, pay FROM gr.staff
----
done CREATE

SELECT * FROM gr.pays
----
error 42501

UPDATE gr.names SET name = 'v' WHERE id = 2
----
done UPDATE 1

UPDATE gr.names SET id = 9
----
error 42501

GRANT SELECT (name) ON gr.names TO gr_b
----
done GRANT

SET ROLE gr_b
----
done SET

SELECT name FROM gr.names ORDER BY 1
----
name:text
e
m
v

SELECT id FROM gr.names
----
error 42501

GRANT SELECT ON gr.staff TO gr_c
----
error 42501

RESET ROLE
----
done RESET

REVOKE ALL ON gr.staff FROM gr_a
----
done REVOKE

SELECT count(attacl) FROM pg_attribute WHERE attrelid = 'gr.staff'::regclass
----
count:bigint
0

-- Grant options.
GRANT SELECT ON gr.staff TO PUBLIC WITH GRANT OPTION
----
error 0LP01

GRANT SELECT, UPDATE ON gr.staff TO gr_a WITH GRANT OPTION
----
done GRANT

SET SESSION AUTHORIZATION gr_a
----
done SET

SELECT session_user::text AS login, current_user::text AS actor
----
login:text | actor:text
gr_a | gr_a

GRANT SELECT, DELETE ON gr.staff TO gr_b WITH GRANT OPTION
----
done GRANT

SET SESSION AUTHORIZATION gr_b
----
done SET

GRANT SELECT ON gr.staff TO gr_c
----
done GRANT

GRANT SELECT ON gr.staff TO gr_a WITH GRANT OPTION
----
error 0LP01

RESET SESSION AUTHORIZATION
----
done RESET

SELECT relacl::text[], has_table_privilege('gr_b', oid, 'select with grant option'), has_table_privilege('gr_c', oid, 'select with grant option') FROM pg_class WHERE oid = 'gr.staff'::regclass
----
relacl:text[] | has_table_privilege:boolean | has_table_privilege:boolean
{gr_owner=arwdDxt/gr_owner,gr_a=r*w*/gr_owner,gr_b=r*/gr_a,gr_c=r/gr_b} | t | f

SELECT grantor::text, grantee::text, is_grantable::text FROM information_schema.table_privileges WHERE table_schema = 'gr' AND table_name = 'staff' AND privilege_type = 'SELECT' ORDER BY 2
----
grantor:text | grantee:text | is_grantable:text
gr_owner | gr_a | YES
gr_a | gr_b | YES
gr_b | gr_c | NO
gr_owner | gr_owner | YES

DROP ROLE gr_b
----
error 2BP01

REVOKE SELECT ON gr.staff FROM gr_c
----
done REVOKE

SELECT has_table_privilege('gr_c', 'gr.staff', 'select')
----
has_table_privilege:boolean
t

REVOKE SELECT ON gr.staff FROM gr_a
----
error 2BP01

REVOKE GRANT OPTION FOR SELECT ON gr.staff FROM gr_a CASCADE
----
done REVOKE

SELECT relacl::text[] FROM pg_class WHERE oid = 'gr.staff'::regclass
----
relacl:text[]
{gr_owner=arwdDxt/gr_owner,gr_a=rw*/gr_owner}

-- Predefined roles, and the attributes of roles.
GRANT pg_read_all_data TO gr_b WITH ADMIN OPTION
----
done GRANT

SET ROLE gr_b
----
done SET

SELECT sum(pay), pg_has_role('pg_read_all_data', 'member with admin option') FROM gr.staff
----
sum:bigint | pg_has_role:boolean
30 | t

DELETE FROM gr.staff
----
error 42501

GRANT pg_read_all_data TO gr_c
----
done GRANT

GRANT pg_write_all_data TO gr_c
----
error 42501

CREATE ROLE gr_d
----
error 42501

RESET ROLE
----
done RESET

REVOKE ADMIN OPTION FOR pg_read_all_data FROM gr_b
----
done REVOKE

SELECT roleid::regrole::text, member::regrole::text, admin_option FROM pg_auth_members WHERE member::regrole::text LIKE 'gr_%' ORDER BY member::regrole::text
----
roleid:text | member:text | admin_option:boolean
pg_read_all_data | gr_b | f
pg_read_all_data | gr_c | f

GRANT pg_write_all_data TO gr_c
----
done GRANT

ALTER ROLE gr_c CREATEROLE CREATEDB CONNECTION LIMIT 3 VALID UNTIL '2040-01-02 03:04+01'
----
done ALTER

ALTER ROLE gr_c CONNECTION LIMIT -2
----
error 22023

SELECT rolcreaterole, rolcreatedb, rolconnlimit, rolvaliduntil, rolbypassrls FROM pg_roles WHERE rolname = 'gr_c'
----
rolcreaterole:boolean | rolcreatedb:boolean | rolconnlimit:integer | rolvaliduntil:timestamptz | rolbypassrls:boolean
t | t | 3 | 2040-01-02 02:04:00+00 | f

SET ROLE gr_c
----
done SET

UPDATE gr.staff SET pay = 1
----
done UPDATE 3

CREATE ROLE gr_d NOSUPERUSER IN ROLE gr_a, pg_monitor
----
done CREATE

SELECT pg_has_role('gr_d', 'pg_read_all_stats', 'member')
----
pg_has_role:boolean
t

CREATE ROLE gr_e SUPERUSER
----
error 42501

ALTER ROLE gr_d BYPASSRLS
----
error 42501

ALTER ROLE gr_d CREATEDB
----
done ALTER

DROP ROLE gr_d
----
done DROP

CREATE DATABASE gr_db OWNER gr_a
----
error 42501

CREATE DATABASE gr_db TEMPLATE template0 ENCODING 'UTF8' CONNECTION LIMIT 5
----
done CREATE

CREATE DATABASE gr_db
----
error 42P04

ALTER DATABASE gr_db CONNECTION LIMIT 7
----
done ALTER

SELECT datdba::regrole::text, datconnlimit, datallowconn FROM pg_database WHERE datname = 'gr_db'
----
datdba:text | datconnlimit:integer | datallowconn:boolean
gr_c | 7 | t

SET ROLE gr_a
----
done SET

CREATE DATABASE gr_other
----
error 42501

DROP DATABASE gr_db
----
error 42501

SET ROLE gr_c
----
done SET

DROP DATABASE gr_db WITH (FORCE)
----
done DROP

DROP DATABASE gr_db
----
error 3D000

DROP DATABASE IF EXISTS gr_db
----
done DROP

RESET ROLE
----
done RESET

DROP ROLE pg_monitor
----
error 2BP01

-- A NOINHERIT role has the privileges of its roles only after SET ROLE, and passes none of them on.
CREATE ROLE gr_top
----
done CREATE

CREATE ROLE gr_middle NOINHERIT IN ROLE gr_top
----
done CREATE

CREATE ROLE gr_bottom IN ROLE gr_middle
----
done CREATE

GRANT ALL ON SCHEMA gr TO gr_top, gr_middle
----
done GRANT

CREATE TABLE gr.tops AS SELECT 1 AS n
----
done SELECT 1

CREATE TABLE gr.middles AS SELECT 2 AS n
----
done SELECT 1

GRANT SELECT ON gr.tops TO gr_top
----
done GRANT

GRANT SELECT ON gr.middles TO gr_middle
----
done GRANT

ALTER TABLE gr.middles ENABLE ROW LEVEL SECURITY
----
done ALTER

CREATE POLICY for_top ON gr.middles TO gr_top USING (true)
----
done CREATE

SELECT rolname::text, rolinherit, pg_has_role(oid, 'gr_top', 'member') AS member, pg_has_role(oid, 'gr_top', 'usage') AS usage FROM pg_roles WHERE rolname IN ('gr_middle', 'gr_bottom') ORDER BY 1
----
rolname:text | rolinherit:boolean | member:boolean | usage:boolean
gr_bottom | t | t | f
gr_middle | f | t | f

SET SESSION AUTHORIZATION gr_bottom
----
done SET

SELECT * FROM gr.tops
----
error 42501

SELECT count(*) FROM gr.middles
----
count:bigint
0

SELECT role_name::text FROM information_schema.enabled_roles ORDER BY 1
----
role_name:text
gr_bottom
gr_middle

CREATE TABLE gr.given (n int)
----
done CREATE

ALTER TABLE gr.given OWNER TO gr_top
----
done ALTER

DROP TABLE gr.given
----
error 42501

DROP OWNED BY gr_top
----
error 42501

SET ROLE gr_top
----
done SET

SELECT * FROM gr.tops
----
n:integer
1

RESET SESSION AUTHORIZATION
----
done RESET

ALTER ROLE gr_middle INHERIT
----
done ALTER

SET ROLE gr_bottom
----
done SET

SELECT * FROM gr.tops, gr.middles
----
n:integer | n:integer
1 | 2

RESET ROLE
----
done RESET

DROP SCHEMA gr CASCADE
----
done DROP

DROP ROLE gr_owner, gr_a, gr_b, gr_c, gr_top, gr_middle, gr_bottom
----
done DROP
