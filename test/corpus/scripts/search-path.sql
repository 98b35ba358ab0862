BEGIN
----
done BEGIN

CREATE SCHEMA path_a
----
done CREATE

CREATE SCHEMA "Path B"
----
done CREATE

CREATE TABLE path_a.item AS SELECT 'in a' AS place
----
done SELECT 1

CREATE TABLE "Path B".item AS SELECT 'in b' AS place
----
done SELECT 1

CREATE TEMPORARY TABLE item AS SELECT 'temporary' AS place
----
done SELECT 1

-- Temporary tables come first, unless the path has a place for them.
SET LOCAL search_path = path_a, "Path B"
----
done SET

SELECT * FROM item
----
place:text
temporary

SET LOCAL search_path = "Path B", pg_temp, path_a
----
done SET

UPDATE item SET place = upper(place) RETURNING *
----
place:text
IN B

SELECT 'item'::regclass::oid = '"Path B".item'::regclass::oid, pg_table_is_visible('pg_temp.item'::regclass)
----
?column?:boolean | pg_table_is_visible:boolean
t | f

DROP TABLE item
----
done DROP

SELECT * FROM item
----
place:text
temporary

-- The path is shown as it was set, and may name what does not exist.
SET LOCAL search_path = missing, 'Path B', "$user", path_a, path_a, "select"
----
done SET

SHOW search_path
----
search_path:text
missing, "Path B", "$user", path_a, path_a, "select"

SELECT current_schema::text, current_schemas(false)::text
----
current_schema:text | current_schemas:text
Path B | {"Path B",path_a}

SET LOCAL search_path = ''
----
done SET

SHOW search_path
----
search_path:text
"\"\""

SELECT current_schema IS NULL
----
?column?:boolean
t

SAVEPOINT attempt
----
done SAVEPOINT

CREATE TABLE homeless (a int)
----
error 3F000

ROLLBACK TO attempt
----
done ROLLBACK

-- New tables go in its first schema, whichever that is.
SET LOCAL search_path = pg_temp, path_a
----
done SET

CREATE TABLE scratch AS SELECT 1 AS a
----
done SELECT 1

SELECT * FROM pg_temp.scratch
----
a:integer
1

DROP TABLE scratch, item
----
done DROP

SET LOCAL search_path = pg_catalog, path_a
----
done SET

SELECT current_schema::text, current_schemas(false)::text
----
current_schema:text | current_schemas:text
pg_catalog | {pg_catalog,path_a}

SAVEPOINT attempt
----
done SAVEPOINT

CREATE TABLE misplaced (a int)
----
error 42501

ROLLBACK TO attempt
----
done ROLLBACK

-- A system schema takes its turn like any other.
CREATE TABLE path_a.tables AS SELECT 'own' AS table_name, 'path_a' AS table_schema
----
done SELECT 1

SET LOCAL search_path = information_schema, path_a
----
done SET

SELECT table_name::text FROM tables WHERE table_schema = 'path_a' ORDER BY 1
----
table_name:text
item
tables

CREATE VIEW path_a.listed AS SELECT table_name::text FROM tables WHERE table_schema = 'path_a'
----
done CREATE

SET LOCAL search_path = path_a, information_schema
----
done SET

SELECT table_name FROM tables
----
table_name:text
own

SELECT * FROM listed ORDER BY 1
----
table_name:text
item
listed
tables

ROLLBACK
----
done ROLLBACK
