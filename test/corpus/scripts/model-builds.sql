-- What a tool such as dbt relies on, as it builds tables from queries and builds them again.
CREATE SCHEMA IF NOT EXISTS built
----
done CREATE

CREATE TABLE built.sales AS (SELECT n AS id, 'new'::varchar(5) AS state, n * 10 AS amount FROM generate_series(1, 4) n)
----
done SELECT 4

CREATE VIEW built.large AS (SELECT id FROM built.sales WHERE amount > 20)
----
done CREATE

CREATE MATERIALIZED VIEW IF NOT EXISTS built.by_state AS SELECT state, count(*) AS n FROM built.sales GROUP BY 1
----
done SELECT 1

CREATE UNIQUE INDEX IF NOT EXISTS "0f3a" ON built.by_state (state)
----
done CREATE

-- Which views would go with a table.
SELECT DISTINCT r.ev_class::regclass::text AS reader, d.refobjid::regclass::text AS source
FROM pg_rewrite r JOIN pg_depend d ON d.objid = r.oid AND d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
WHERE d.refobjid = 'built.sales'::regclass ORDER BY 1
----
reader:text | source:text
built.by_state | built.sales
built.large | built.sales

SELECT matviewname::text, hasindexes, ispopulated FROM pg_matviews WHERE schemaname ILIKE 'BUILT'
----
matviewname:text | hasindexes:boolean | ispopulated:boolean
by_state | t | t

-- New rows wait in a temporary table, and replace those with their keys.
BEGIN
----
done BEGIN

CREATE TEMPORARY TABLE arrived AS (SELECT n AS id, 'paid'::varchar(5) AS state, n AS amount FROM generate_series(4, 5) n)
----
done SELECT 2

DELETE FROM built.sales WHERE (id) IN (SELECT DISTINCT id FROM arrived)
----
done DELETE 1

INSERT INTO built.sales (id, state, amount) (SELECT id, state, amount FROM arrived)
----
done INSERT 2

MERGE INTO built.sales AS old USING (SELECT id + 1 AS id, state FROM arrived) AS new ON (new.id = old.id)
WHEN MATCHED THEN UPDATE SET state = 'sent'
WHEN NOT MATCHED THEN INSERT (id, state) VALUES (new.id, new.state)
----
done MERGE 2

UPDATE built.sales SET amount = 0 FROM arrived WHERE arrived.id::text = built.sales.id::text AND built.sales.state = 'sent'
----
done UPDATE 1

DROP TABLE arrived
----
done DROP

COMMIT
----
done COMMIT

REFRESH MATERIALIZED VIEW built.by_state
----
done REFRESH

SELECT * FROM built.by_state ORDER BY 1
----
state:varchar | n:bigint
new | 3
paid | 2
sent | 1

-- A column is widened by way of a copy.
BEGIN
----
done BEGIN

ALTER TABLE built.sales ADD COLUMN state_next varchar(40)
----
done ALTER

UPDATE built.sales SET state_next = state
----
done UPDATE 6

ALTER TABLE built.sales DROP COLUMN state CASCADE
----
done ALTER

ALTER TABLE built.sales RENAME COLUMN state_next TO state
----
done ALTER

COMMIT
----
done COMMIT

SELECT * FROM built.sales ORDER BY id
----
id:integer | amount:integer | state:varchar
1 | 10 | new
2 | 20 | new
3 | 30 | new
4 | 4 | paid
5 | 0 | sent
6 | NULL | paid

-- A table is built beside the old one and takes its name. The view stays with the old one, and goes with it.
BEGIN
----
done BEGIN

CREATE TABLE built.sales_next AS (SELECT id, amount + 1 AS amount FROM built.sales)
----
done SELECT 6

ALTER TABLE built.sales RENAME TO sales_last
----
done ALTER

ALTER TABLE built.sales_next RENAME TO sales
----
done ALTER

COMMENT ON COLUMN built.sales.id IS $text$it's the key$text$
----
done COMMENT

COMMIT
----
done COMMIT

DROP TABLE IF EXISTS built.sales_last CASCADE
----
done DROP

SELECT relname::text, attname::text, col_description(c.oid, attnum)
FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 WHERE relnamespace = 'built'::regnamespace ORDER BY 1, attnum
----
relname:text | attname:text | col_description:text
sales | id | it's the key
sales | amount | NULL

-- What a database browser asks about indexes, types and functions.
CREATE INDEX sales_by_amount ON built.sales (amount)
----
done CREATE

SELECT pg_stat_get_numscans('built.sales_by_amount'::regclass)
----
pg_stat_get_numscans:bigint
0

CREATE TYPE built.stage AS ENUM ('first')
----
done CREATE

CREATE DOMAIN built.price AS numeric(8, 2)
----
done CREATE

CREATE DOMAIN built.words AS text[]
----
done CREATE

SELECT typname::text, typinput::text, typoutput::text, typreceive::text, typsend::text, typsubscript::text
FROM pg_type WHERE typnamespace = 'built'::regnamespace AND typtype IN ('d', 'e') ORDER BY 1
----
typname:text | typinput:text | typoutput:text | typreceive:text | typsend:text | typsubscript:text
price | domain_in | numeric_out | domain_recv | numeric_send | -
stage | enum_in | enum_out | enum_recv | enum_send | -
words | domain_in | array_out | domain_recv | array_send | -

CREATE FUNCTION built.sum(a int, b int DEFAULT 1, c int DEFAULT 2) RETURNS int LANGUAGE sql AS 'SELECT a + b + c'
----
done CREATE

SELECT pg_get_expr(proargdefaults, 0) FROM pg_proc WHERE pronamespace = 'built'::regnamespace
----
pg_get_expr:text
1, 2

DROP SCHEMA built CASCADE
----
done DROP
