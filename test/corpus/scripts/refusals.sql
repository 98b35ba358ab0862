CREATE TABLE kept (a INT, b INT[])
----
done CREATE

CREATE TABLE t (a REGOPER)
---- refused

CREATE FUNCTION lent() RETURNS int SECURITY DEFINER RETURN 1
---- refused

CREATE FUNCTION emptied() RETURNS int LANGUAGE sql AS 'DELETE FROM kept RETURNING 1'
---- refused

CREATE FUNCTION stepwise() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN 1; END'
---- refused

CREATE TABLE t (a NUMERIC(50, 40))
---- refused

CREATE TABLE t (a INTERVAL DAY)
---- refused

CREATE COLLATION loose (provider = icu, locale = 'und', deterministic = false)
---- refused

CREATE COLLATION phone (provider = icu, locale = 'de-u-co-phonebk')
---- refused

CREATE TABLE t (a TEXT COLLATE "de-x-icu") PARTITION BY RANGE (a)
---- refused

CREATE TABLE t (a NUMERIC) PARTITION BY HASH (a)
---- refused

SELECT * FROM kept k WHERE EXISTS (SELECT FROM kept WHERE kept::text = k::text FOR UPDATE)
---- refused

SELECT * FROM kept LIMIT (SELECT count(*) FROM kept) FOR SHARE SKIP LOCKED
---- refused

SELECT ARRAY['1'::int2vector]
---- refused

SELECT B'1'
---- refused

SELECT rank(a) WITHIN GROUP (ORDER BY a) FROM kept GROUP BY a
---- refused

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT DISTINCT n FROM t) CYCLE n SET seen USING path SELECT n FROM t
---- refused

BEGIN ISOLATION LEVEL SERIALIZABLE
---- refused

WITH drawn AS (SELECT random() AS r) INSERT INTO kept (a) SELECT r FROM drawn RETURNING (SELECT r FROM drawn)
---- refused

DROP TABLE kept
----
done DROP

WITH x AS (SELECT 1 AS n), gone AS (WITH x AS (SELECT -1 AS n) DELETE FROM products WHERE false) SELECT n FROM x
---- refused
