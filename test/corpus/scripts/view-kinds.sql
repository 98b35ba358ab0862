-- Recursive, temporary and materialized views, and ALTER VIEW.
CREATE TABLE sold (id int PRIMARY KEY, shop text, amount numeric(8,2))
----
done CREATE

INSERT INTO sold SELECT n, 's' || n % 3, n * 1.5 FROM generate_series(1, 20) n
----
done INSERT 20

CREATE RECURSIVE VIEW counted (n) AS VALUES (1) UNION ALL SELECT n + 1 FROM counted WHERE n < 4
----
done CREATE

SELECT * FROM counted ORDER BY n
----
n:integer
1
2
3
4

CREATE VIEW cheap WITH (security_invoker) AS SELECT id, shop FROM sold WHERE amount < 5 WITH LOCAL CHECK OPTION
----
done CREATE

SELECT reloptions FROM pg_class WHERE relname = 'cheap'
----
reloptions:text[]
{security_invoker=true,check_option=local}

CREATE VIEW summed AS SELECT count(*) FROM sold WITH CHECK OPTION
----
error 0A000

CREATE VIEW cheaper AS SELECT * FROM cheap WHERE id < 3
----
done CREATE

ALTER VIEW cheap RENAME COLUMN shop TO store
----
done ALTER

ALTER VIEW cheap RENAME COLUMN id TO store
----
error 42701

ALTER VIEW cheap ALTER COLUMN store SET DEFAULT 'none'
----
done ALTER

ALTER VIEW cheap RESET (security_invoker), SET (check_option = cascaded)
----
done ALTER

ALTER VIEW cheap SET (check_option = sometimes)
----
error 22023

ALTER VIEW sold SET (security_barrier)
----
error 42809

SELECT check_option::text FROM information_schema.views WHERE table_name = 'cheap'
----
check_option:text
CASCADED

SELECT * FROM cheaper ORDER BY id
----
id:integer | shop:text
1 | s1
2 | s2

SELECT * FROM cheap ORDER BY id
----
id:integer | store:text
1 | s1
2 | s2
3 | s0

CREATE TEMPORARY TABLE scratch AS SELECT 1 AS a
----
done SELECT 1

CREATE VIEW over_scratch AS SELECT a FROM scratch
----
done CREATE

CREATE TEMPORARY VIEW passing AS SELECT count(*) FROM sold
----
done CREATE

CREATE VIEW public.lasting AS SELECT a FROM scratch
----
error 42P16

SELECT relname::text, relpersistence::text FROM pg_class WHERE relname IN ('over_scratch', 'passing') ORDER BY 1
----
relname:text | relpersistence:text
over_scratch | t
passing | t

SELECT * FROM over_scratch, passing
----
a:integer | count:bigint
1 | 20

CREATE MATERIALIZED VIEW kept_scratch AS SELECT a FROM scratch
----
error 0A000

DROP TABLE scratch CASCADE
----
done DROP

CREATE MATERIALIZED VIEW totals (shop, total) AS SELECT shop, sum(amount)::numeric(12,2), count(*) FROM sold GROUP BY shop
----
done SELECT 3

CREATE MATERIALIZED VIEW best AS SELECT max(total) FROM totals WITH NO DATA
----
done CREATE

CREATE VIEW over_best AS TABLE best
----
done CREATE

SELECT * FROM over_best
----
error 55000

REFRESH MATERIALIZED VIEW CONCURRENTLY best
----
error 0A000

REFRESH MATERIALIZED VIEW best
----
done REFRESH

INSERT INTO sold VALUES (21, 's9', 1000)
----
done INSERT 1

SELECT * FROM totals ORDER BY shop
----
shop:text | total:numeric | count:bigint
s0 | 94.50 | 6
s1 | 105.00 | 7
s2 | 115.50 | 7

REFRESH MATERIALIZED VIEW CONCURRENTLY totals
----
error 55000

CREATE UNIQUE INDEX totals_shop ON totals (shop)
----
done CREATE

BEGIN
----
done BEGIN

REFRESH MATERIALIZED VIEW CONCURRENTLY totals
----
done REFRESH

SELECT * FROM totals ORDER BY shop
----
shop:text | total:numeric | count:bigint
s0 | 94.50 | 6
s1 | 105.00 | 7
s2 | 115.50 | 7
s9 | 1000.00 | 1

ROLLBACK
----
done ROLLBACK

SELECT count(*) FROM totals
----
count:bigint
3

ALTER TABLE sold RENAME COLUMN amount TO price
----
done ALTER

ALTER MATERIALIZED VIEW totals RENAME COLUMN total TO whole
----
done ALTER

REFRESH MATERIALIZED VIEW totals
----
done REFRESH

SELECT * FROM over_best
----
max:numeric
115.50

REFRESH MATERIALIZED VIEW best
----
done REFRESH

SELECT * FROM over_best
----
max:numeric
1000.00

CREATE UNIQUE INDEX best_max ON best (max)
----
done CREATE

CREATE MATERIALIZED VIEW shops AS SELECT shop FROM sold WHERE id > 20
----
done SELECT 1

CREATE UNIQUE INDEX ON shops (shop)
----
done CREATE

INSERT INTO sold VALUES (22, 's9', 1)
----
done INSERT 1

REFRESH MATERIALIZED VIEW shops
----
error 23505

SELECT * FROM shops
----
shop:text
s9

INSERT INTO totals VALUES ('x', 1, 1)
----
error 42809

UPDATE totals SET whole = 0
----
error 42809

DELETE FROM totals
----
error 42809

TRUNCATE totals
----
error 42809

ALTER TABLE totals ADD COLUMN more int
----
error 42809

CREATE TABLE heir () INHERITS (totals)
----
error 42809

CREATE TABLE pointing (shop text REFERENCES totals (shop))
----
error 42809

REFRESH MATERIALIZED VIEW sold
----
error 0A000

COMMENT ON MATERIALIZED VIEW totals IS 'by shop'
----
done COMMENT

COMMENT ON TABLE totals IS 'by shop'
----
error 42809

REFRESH MATERIALIZED VIEW best WITH NO DATA
----
done REFRESH

SELECT matviewname::text, hasindexes, ispopulated FROM pg_matviews WHERE schemaname = current_schema ORDER BY 1
----
matviewname:text | hasindexes:boolean | ispopulated:boolean
best | t | f
shops | t | t
totals | t | t

SELECT relkind::text, obj_description(oid, 'pg_class') FROM pg_class WHERE relname = 'totals'
----
relkind:text | obj_description:text
m | by shop

SELECT count(*) FROM pg_tables WHERE tablename = 'totals'
----
count:bigint
0

ALTER TABLE sold DROP COLUMN price
----
error 2BP01

DROP TABLE totals
----
error 42809

DROP VIEW totals
----
error 42809

DROP MATERIALIZED VIEW totals
----
error 2BP01

DROP MATERIALIZED VIEW cheap
----
error 42809

DROP MATERIALIZED VIEW shops
----
done DROP

DROP TABLE sold CASCADE
----
done DROP

SELECT count(*) FROM pg_matviews WHERE schemaname = current_schema
----
count:bigint
0

DROP VIEW counted
----
done DROP
