CREATE ROLE gr_owner

CREATE ROLE gr_a

CREATE ROLE gr_b

CREATE ROLE gr_c

CREATE SCHEMA gr

GRANT ALL ON SCHEMA gr TO PUBLIC

CREATE TABLE gr.staff (id int PRIMARY KEY, name text, pay int)

INSERT INTO gr.staff VALUES (1, 'a', 10), (2, 'b', 20)

ALTER TABLE gr.staff OWNER TO gr_owner

-- Privileges on columns.
GRANT SELECT (id, name), INSERT (id, name), UPDATE (name), REFERENCES (id) ON gr.staff TO gr_a

GRANT DELETE (id) ON gr.staff TO gr_a

GRANT SELECT (nothing) ON gr.staff TO gr_a

SELECT attname, attacl FROM pg_attribute WHERE attrelid = 'gr.staff'::regclass AND attnum > 0 ORDER BY attnum

SELECT attname, has_column_privilege('gr_a', attrelid, attname, 'select'), has_column_privilege('gr_a', attrelid, attnum, 'update') FROM pg_attribute WHERE attrelid = 'gr.staff'::regclass AND attnum > 0 ORDER BY attnum

SET ROLE gr_a

SELECT has_table_privilege('gr.staff', 'select'), has_any_column_privilege('gr.staff', 'select'), has_column_privilege('gr.staff', 'id', 'select')

SELECT column_name, privilege_type FROM information_schema.column_privileges WHERE table_schema = 'gr' AND grantee = 'gr_a' ORDER BY 1, 2

SELECT column_name FROM information_schema.columns WHERE table_schema = 'gr' ORDER BY 1

SELECT id, name FROM gr.staff ORDER BY id FOR UPDATE

SELECT count(*) FROM gr.staff

SELECT * FROM gr.staff

SELECT s FROM gr.staff s

SELECT id FROM gr.staff ORDER BY pay

SELECT z FROM gr.staff s (x, y, z)

SELECT 1 FROM gr.staff JOIN (SELECT 10 AS pay) p USING (pay)

SELECT 1 FROM gr.staff NATURAL JOIN gr.staff b

SELECT j.pay FROM (gr.staff CROSS JOIN (SELECT 1 AS one) o) j

SELECT (SELECT pay) FROM gr.staff

INSERT INTO gr.staff VALUES (3, 'c') RETURNING name

INSERT INTO gr.staff VALUES (4, 'd', 1)

INSERT INTO gr.staff VALUES (4, 'd') RETURNING pay

INSERT INTO gr.staff VALUES (3, 'e') ON CONFLICT (id) DO UPDATE SET name = excluded.name

INSERT INTO gr.staff VALUES (3, 'e') ON CONFLICT (id) DO UPDATE SET name = staff.pay

INSERT INTO gr.staff VALUES (3, 'e') ON CONFLICT (id) DO UPDATE SET pay = 1

UPDATE gr.staff SET name = upper(name) WHERE id = 1

UPDATE gr.staff SET pay = 0 WHERE id = 1

UPDATE gr.staff SET name = pay WHERE id = 1

UPDATE gr.staff SET name = 'x' WHERE pay > 10

DELETE FROM gr.staff WHERE id = 1

MERGE INTO gr.staff s USING (SELECT 1 AS id) o ON s.id = o.id WHEN MATCHED THEN UPDATE SET name = 'm'

MERGE INTO gr.staff s USING (SELECT 1 AS id) o ON s.id = o.id WHEN MATCHED AND pay > 0 THEN UPDATE SET name = 'm'

CREATE TABLE gr.tasks (staff int REFERENCES gr.staff)

CREATE VIEW gr.names AS SELECT id, name FROM gr.staff

CREATE VIEW gr.pays AS SELECT id, pay FROM gr.staff

SELECT * FROM gr.pays

UPDATE gr.names SET name = 'v' WHERE id = 2

UPDATE gr.names SET id = 9

GRANT SELECT (name) ON gr.names TO gr_b

SET ROLE gr_b

SELECT name FROM gr.names ORDER BY 1

SELECT id FROM gr.names

GRANT SELECT ON gr.staff TO gr_c

RESET ROLE

REVOKE ALL ON gr.staff FROM gr_a

SELECT count(attacl) FROM pg_attribute WHERE attrelid = 'gr.staff'::regclass

-- Grant options.
GRANT SELECT ON gr.staff TO PUBLIC WITH GRANT OPTION

GRANT SELECT, UPDATE ON gr.staff TO gr_a WITH GRANT OPTION

SET SESSION AUTHORIZATION gr_a

SELECT session_user, current_user

GRANT SELECT, DELETE ON gr.staff TO gr_b WITH GRANT OPTION

SET SESSION AUTHORIZATION gr_b

GRANT SELECT ON gr.staff TO gr_c

GRANT SELECT ON gr.staff TO gr_a WITH GRANT OPTION

RESET SESSION AUTHORIZATION

SELECT relacl, has_table_privilege('gr_b', oid, 'select with grant option'), has_table_privilege('gr_c', oid, 'select with grant option') FROM pg_class WHERE oid = 'gr.staff'::regclass

SELECT grantor, grantee, is_grantable FROM information_schema.table_privileges WHERE table_schema = 'gr' AND table_name = 'staff' AND privilege_type = 'SELECT' ORDER BY 2

DROP ROLE gr_b

REVOKE SELECT ON gr.staff FROM gr_c

SELECT has_table_privilege('gr_c', 'gr.staff', 'select')

REVOKE SELECT ON gr.staff FROM gr_a

REVOKE GRANT OPTION FOR SELECT ON gr.staff FROM gr_a CASCADE

SELECT relacl FROM pg_class WHERE oid = 'gr.staff'::regclass

-- Predefined roles, and the attributes of roles.
GRANT pg_read_all_data TO gr_b WITH ADMIN OPTION

SET ROLE gr_b

SELECT sum(pay), pg_has_role('pg_read_all_data', 'member with admin option') FROM gr.staff

DELETE FROM gr.staff

GRANT pg_read_all_data TO gr_c

GRANT pg_write_all_data TO gr_c

CREATE ROLE gr_d

RESET ROLE

REVOKE ADMIN OPTION FOR pg_read_all_data FROM gr_b

SELECT roleid::regrole, member::regrole, admin_option FROM pg_auth_members WHERE member::regrole::text LIKE 'gr_%' ORDER BY member::regrole::text

GRANT pg_write_all_data TO gr_c

ALTER ROLE gr_c CREATEROLE CREATEDB CONNECTION LIMIT 3 VALID UNTIL '2040-01-02 03:04+01'

ALTER ROLE gr_c CONNECTION LIMIT -2

SELECT rolcreaterole, rolcreatedb, rolconnlimit, rolvaliduntil, rolbypassrls FROM pg_roles WHERE rolname = 'gr_c'

SET ROLE gr_c

UPDATE gr.staff SET pay = 1

CREATE ROLE gr_d NOSUPERUSER IN ROLE gr_a, pg_monitor

SELECT pg_has_role('gr_d', 'pg_read_all_stats', 'member')

CREATE ROLE gr_e SUPERUSER

ALTER ROLE gr_d BYPASSRLS

ALTER ROLE gr_d CREATEDB

DROP ROLE gr_d

CREATE DATABASE gr_db OWNER gr_a

CREATE DATABASE gr_db TEMPLATE template0 ENCODING 'UTF8' CONNECTION LIMIT 5

CREATE DATABASE gr_db

ALTER DATABASE gr_db CONNECTION LIMIT 7

SELECT datdba::regrole, datconnlimit, datallowconn FROM pg_database WHERE datname = 'gr_db'

SET ROLE gr_a

CREATE DATABASE gr_other

DROP DATABASE gr_db

SET ROLE gr_c

DROP DATABASE gr_db WITH (FORCE)

DROP DATABASE gr_db

DROP DATABASE IF EXISTS gr_db

RESET ROLE

DROP ROLE pg_monitor

DROP SCHEMA gr CASCADE

DROP ROLE gr_owner, gr_a, gr_b, gr_c
