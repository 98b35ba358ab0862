CREATE ROLE wg_middle
----
done CREATE

CREATE ROLE wg_host
----
done CREATE

CREATE SCHEMA wg
----
done CREATE

GRANT ALL ON SCHEMA wg TO PUBLIC
----
done GRANT

CREATE TABLE wg.staff (id int PRIMARY KEY, name text, pay int)
----
done CREATE

INSERT INTO wg.staff VALUES (1, 'a', 10), (2, 'b', 20)
----
done INSERT 2

CREATE VIEW wg.below AS SELECT * FROM wg.staff
----
done CREATE

GRANT ALL ON wg.below TO wg_middle
----
done GRANT

SET ROLE wg_middle
----
done SET

CREATE VIEW wg.above AS SELECT * FROM wg.below
----
done CREATE

CREATE VIEW wg.invoked WITH (security_invoker) AS SELECT * FROM wg.below
----
done CREATE

CREATE VIEW wg.names AS SELECT id, name FROM wg.below
----
done CREATE

RESET ROLE
----
done RESET

REVOKE SELECT ON wg.below FROM wg_middle
----
done REVOKE

GRANT SELECT (id, name) ON wg.below TO wg_middle
----
done GRANT

SET ROLE wg_middle
----
done SET

-- A write through a view reads no column of the view under it that a query could not.
UPDATE wg.above SET name = name WHERE id = 1 RETURNING pay
----
error 42501

UPDATE wg.invoked SET name = pay::text WHERE id = 1
----
error 42501

DELETE FROM wg.above WHERE pay > 100
----
error 42501

UPDATE wg.names SET name = name WHERE id = 1 RETURNING *
----
id:integer | name:text
1 | a

RESET ROLE
----
done RESET

CREATE SCHEMA wg_hosted AUTHORIZATION wg_host
----
done CREATE

CREATE VIEW wg_hosted.shown WITH (security_invoker) AS SELECT * FROM wg.staff
----
done CREATE

SET ROLE wg_host
----
done SET

-- The owner of a view's schema cannot make it read with its owner's privileges.
ALTER VIEW wg_hosted.shown SET (security_invoker = false)
----
error 42501

ALTER VIEW wg_hosted.shown RESET (security_invoker)
----
error 42501

SELECT * FROM wg_hosted.shown
----
error 42501

RESET ROLE
----
done RESET

CREATE FUNCTION wg.one() RETURNS int RETURN 1
----
done CREATE

ALTER FUNCTION wg.one OWNER TO CURRENT_USER
----
done ALTER

CREATE COLLATION wg.plain FROM "C"
----
done CREATE

ALTER COLLATION wg.plain OWNER TO SESSION_USER
----
done ALTER

ALTER FUNCTION wg.one OWNER TO wg_middle
----
done ALTER

ALTER COLLATION wg.plain OWNER TO wg_middle
----
done ALTER

GRANT wg_host TO wg_middle
----
done GRANT

REVOKE CREATE ON SCHEMA wg FROM PUBLIC
----
done REVOKE

SET ROLE wg_middle
----
done SET

-- The new owner must be able to create in the object's schema.
ALTER FUNCTION wg.one OWNER TO wg_host
----
error 42501

ALTER COLLATION wg.plain OWNER TO wg_host
----
error 42501

RESET ROLE
----
done RESET

DROP SCHEMA wg_hosted, wg CASCADE
----
done DROP

DROP ROLE wg_middle, wg_host
----
done DROP
