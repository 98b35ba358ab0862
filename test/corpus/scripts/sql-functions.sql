-- Functions in SQL, and aggregates that are made of them.
CREATE TABLE goods (id int PRIMARY KEY, kind text, price numeric(8,2))
----
done CREATE

INSERT INTO goods SELECT n, CASE WHEN n % 5 > 0 THEN 'k' || n % 3 END, n * 1.25 FROM generate_series(1, 12) n
----
done INSERT 12

CREATE FUNCTION plus(a int, b int DEFAULT 10) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT a + $2'
----
done CREATE

CREATE FUNCTION plus(a text, b text) RETURNS text IMMUTABLE STRICT RETURN coalesce(a, '?') || b
----
done CREATE

SELECT plus(1, 2), plus(1), plus(b => 3, a => 4), plus('x', 'y'), plus(NULL, 'y')
----
plus:integer | plus:integer | plus:integer | plus:text | plus:text
3 | 11 | 7 | xy | NULL

SELECT plus(kind, '!'), sum(plus(id)) FROM goods GROUP BY plus(kind, '!') ORDER BY 1
----
plus:text | sum:bigint
k0! | 70
k1! | 42
k2! | 51
NULL | 35

SELECT plus(true)
----
error 42883

CREATE FUNCTION plus(int, int) RETURNS int LANGUAGE sql AS 'SELECT 1'
----
error 42723

CREATE OR REPLACE FUNCTION plus(a int, b int DEFAULT 10) RETURNS bigint LANGUAGE sql AS 'SELECT 1'
----
error 42P13

CREATE FUNCTION wrong() RETURNS int LANGUAGE sql AS 'SELECT now()'
----
error 42P13

CREATE FUNCTION wrong() RETURNS int LANGUAGE sql AS 'SELECT 1, 2'
----
error 42P13

CREATE FUNCTION wrong() RETURNS int LANGUAGE sql AS 'SELECT id FROM later'
----
error 42P01

CREATE FUNCTION wrong(int) RETURNS anyelement LANGUAGE sql AS 'SELECT 1'
----
error 42P13

CREATE FUNCTION dearest(kind text) RETURNS int LANGUAGE sql STABLE AS 'SELECT id FROM goods WHERE kind = dearest.kind ORDER BY price DESC;'
----
done CREATE

CREATE FUNCTION stock(wanted text) RETURNS bigint STABLE BEGIN ATOMIC SELECT count(CASE WHEN id > 0 THEN 1 END) FROM goods WHERE kind = wanted; END
----
done CREATE

SELECT id, dearest(kind), stock(kind) FROM goods WHERE id < 7 ORDER BY id
----
id:integer | dearest:integer | stock:bigint
1 | 7 | 3
2 | 11 | 3
3 | 12 | 4
4 | 7 | 3
5 | NULL | 0
6 | 12 | 4

SELECT dearest(kind), count(*) FROM goods GROUP BY dearest(kind) ORDER BY 1
----
dearest:integer | count:bigint
7 | 3
11 | 3
12 | 4
NULL | 2

SELECT stock(max(kind)), dearest('none'), stock((SELECT min(kind) FROM goods)) FROM goods
----
stock:bigint | dearest:integer | stock:bigint
3 | NULL | 4

CREATE FUNCTION times(n int) RETURNS bigint LANGUAGE sql AS 'SELECT sum(n) FROM goods'
----
done CREATE

SELECT id, times(id), times(id + 1) FROM goods WHERE id < 3 ORDER BY id
----
id:integer | times:bigint | times:bigint
1 | 12 | 24
2 | 24 | 36

CREATE FUNCTION best(wanted text, n int DEFAULT 2) RETURNS TABLE (id int, cost numeric) LANGUAGE sql STABLE STRICT AS 'SELECT id, price FROM goods WHERE kind = wanted ORDER BY price DESC LIMIT n'
----
done CREATE

SELECT * FROM best('k1') WITH ORDINALITY
----
id:integer | cost:numeric | ordinality:bigint
7 | 8.75 | 1
4 | 5.00 | 2

SELECT * FROM best(NULL)
----
id:integer | cost:numeric

SELECT g.id, b.* FROM goods g LEFT JOIN LATERAL best(g.kind, g.id % 3) b ON true WHERE g.id < 7 ORDER BY 1, 2
----
id:integer | id:integer | cost:numeric
1 | 7 | 8.75
2 | 8 | 10.00
2 | 11 | 13.75
3 | NULL | NULL
4 | 7 | 8.75
5 | NULL | NULL
6 | NULL | NULL

SELECT * FROM best((SELECT max(kind) FROM goods)) ORDER BY 1
----
id:integer | cost:numeric
8 | 10.00
11 | 13.75

CREATE FUNCTION ids(wanted text) RETURNS SETOF int LANGUAGE sql AS 'SELECT id FROM goods WHERE kind = wanted ORDER BY id'
----
done CREATE

SELECT ids('k1'), generate_series(1, 5)
----
ids:integer | generate_series:integer
1 | 1
4 | 2
7 | 3
NULL | 4
NULL | 5

SELECT id, ids(kind) FROM goods WHERE id IN (1, 5, 6) ORDER BY 1, 2
----
id:integer | ids:integer
1 | 1
1 | 4
1 | 7
6 | 3
6 | 6
6 | 9
6 | 12

SELECT * FROM ids('k2') x
----
x:integer
2
8
11

SELECT * FROM ROWS FROM (ids('k2'), ids('k0')) WITH ORDINALITY
----
ids:integer | ids:integer | ordinality:bigint
2 | 3 | 1
8 | 6 | 2
11 | 9 | 3
NULL | 12 | 4

CREATE FUNCTION halves(n int, OUT low int, OUT high int) LANGUAGE sql AS 'SELECT n / 2, n - n / 2 WHERE n > 0'
----
done CREATE

SELECT id, h.* FROM goods, halves(id - 1) h WHERE id < 5 ORDER BY id
----
id:integer | low:integer | high:integer
1 | NULL | NULL
2 | 0 | 1
3 | 1 | 1
4 | 1 | 2

CREATE FUNCTION anything() RETURNS SETOF record LANGUAGE sql AS 'SELECT id, kind FROM goods WHERE id < 3'
----
done CREATE

SELECT * FROM anything() AS (a int, b text) ORDER BY a
----
a:integer | b:text
1 | k1
2 | k2

SELECT * FROM anything()
----
error 42601

CREATE FUNCTION total(VARIADIC ns int[]) RETURNS bigint LANGUAGE sql AS 'SELECT sum(n) FROM unnest(ns) n'
----
done CREATE

SELECT total(1, 2, id), total(VARIADIC ARRAY[id, id]) FROM goods WHERE id = 4
----
total:bigint | total:bigint
7 | 8

CREATE FUNCTION pair(anyelement, anyelement) RETURNS anyarray LANGUAGE sql AS 'SELECT ARRAY[$1, $2]'
----
done CREATE

SELECT pair(1, 2), pair('a'::text, 'b'), pair(current_date, NULL) IS NULL
----
pair:integer[] | pair:text[] | ?column?:boolean
{1,2} | {a,b} | f

SELECT pair(1, 2.5)
----
error 42883

SELECT pair('a', 'b')
----
error 42804

CREATE FUNCTION nothing(x float8) RETURNS float8 LANGUAGE sql AS 'SELECT x - x'
----
done CREATE

SELECT max(abs(nothing(random()))) FROM goods
----
max:double
0

SELECT count(*) FROM goods WHERE nothing(random()) = 0
----
count:bigint
12

CREATE FUNCTION factorial_of(n int) RETURNS bigint LANGUAGE sql AS 'SELECT CASE WHEN n < 2 THEN 1 ELSE n * factorial_of(n - 1) END'
----
done CREATE

SELECT factorial_of(5), factorial_of(id) FROM goods WHERE id > 10 ORDER BY id
----
factorial_of:bigint | factorial_of:bigint
120 | 39916800
120 | 479001600

CREATE FUNCTION endless(n int) RETURNS int LANGUAGE sql AS 'SELECT endless(n)'
----
done CREATE

SELECT endless(1)
----
error 54001

CREATE FUNCTION initcap(int) RETURNS int RETURN $1 - 1
----
done CREATE

CREATE SCHEMA annex
----
done CREATE

CREATE FUNCTION annex.upper(text) RETURNS text RETURN 'mine'
----
done CREATE

SELECT initcap(5), initcap('AB'), upper('ab'), annex.upper('ab')
----
initcap:integer | initcap:text | upper:text | upper:text
4 | Ab | AB | mine

SET check_function_bodies = off
----
done SET

CREATE FUNCTION early() RETURNS int LANGUAGE sql AS 'SELECT n FROM later'
----
done CREATE

RESET check_function_bodies
----
done RESET

CREATE VIEW of_early AS SELECT early()
----
done CREATE

SELECT * FROM of_early
----
error 42P01

CREATE TABLE annex.later AS SELECT 7 AS n
----
done SELECT 1

ALTER FUNCTION early SET search_path = annex
----
done ALTER

SELECT * FROM of_early
----
early:integer
7

CREATE TABLE guarded (a int DEFAULT plus(1) CHECK (plus(a) < 100))
----
done CREATE

CREATE UNIQUE INDEX guarded_plus ON guarded (plus(a % 50))
----
done CREATE

CREATE VIEW raised AS SELECT plus(id), plus(kind, '+') AS marked FROM goods WHERE id < 3
----
done CREATE

ALTER FUNCTION plus(int, int) RENAME TO added
----
done ALTER

ALTER FUNCTION added SET SCHEMA annex
----
done ALTER

INSERT INTO guarded DEFAULT VALUES RETURNING a
----
a:integer
11

INSERT INTO guarded VALUES (95)
----
error 23514

INSERT INTO guarded VALUES (61)
----
error 23505

CREATE OR REPLACE FUNCTION annex.added(a int, b int DEFAULT 20) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT a + b'
----
done CREATE

SELECT * FROM raised ORDER BY 1
----
plus:integer | marked:text
21 | k1+
22 | k2+

SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = 'guarded'::regclass
----
pg_get_expr:text
annex.added(1)

DROP FUNCTION annex.added
----
error 2BP01

DROP TABLE guarded
----
done DROP

DROP FUNCTION annex.added CASCADE
----
done DROP

SELECT * FROM raised
----
error 42P01

ALTER TABLE goods RENAME kind TO sort
----
done ALTER

SELECT stock('k1')
----
stock:bigint
3

ALTER TABLE goods DROP COLUMN sort
----
error 2BP01

ALTER TABLE goods RENAME sort TO kind
----
done ALTER

CREATE FUNCTION joined(text, text) RETURNS text LANGUAGE sql IMMUTABLE AS $$SELECT CASE WHEN $2 IS NULL THEN $1 WHEN $1 IS NULL THEN $2 ELSE $1 || ', ' || $2 END$$
----
done CREATE

CREATE AGGREGATE listed(text) (SFUNC = joined, STYPE = text)
----
done CREATE

SELECT id % 2 AS odd, listed(kind ORDER BY id), listed(DISTINCT kind), listed(kind ORDER BY id) FILTER (WHERE id > 11) FROM goods GROUP BY 1 ORDER BY 1
----
odd:integer | listed:text | listed:text | listed:text
0 | k2, k1, k0, k2, k0 | k0, k1, k2 | k0
1 | k1, k0, k1, k0, k2 | k0, k1, k2 | NULL

SELECT listed(kind) OVER (ORDER BY id) FROM goods WHERE id < 7 ORDER BY id
----
listed:text
k1
k1, k2
k1, k2, k0
k1, k2, k0, k1
k1, k2, k0, k1
k1, k2, k0, k1, k0

CREATE FUNCTION multiplied(bigint, bigint) RETURNS bigint STRICT RETURN $1 * $2
----
done CREATE

CREATE FUNCTION spelled(bigint) RETURNS text RETURN 'is ' || coalesce($1, -1)
----
done CREATE

CREATE AGGREGATE product(bigint) (SFUNC = multiplied, STYPE = bigint)
----
done CREATE

CREATE AGGREGATE doubled_product(bigint) (SFUNC = multiplied, STYPE = bigint, INITCOND = '2', FINALFUNC = spelled)
----
done CREATE

SELECT product(nullif(id, 3)), doubled_product(nullif(id, 3)), product(NULL::int) FROM goods
----
product:bigint | doubled_product:text | product:bigint
159667200 | is 319334400 | NULL

SELECT product(id), doubled_product(id) FROM goods WHERE id < 0
----
product:bigint | doubled_product:text
NULL | is 2

DROP FUNCTION multiplied
----
error 2BP01

DROP FUNCTION product
----
error 42809

COMMENT ON FUNCTION best IS 'the dearest'
----
done COMMENT

REVOKE ALL ON FUNCTION best FROM PUBLIC
----
done REVOKE

SELECT proname::text, prokind::text, provolatile::text, proisstrict, proretset, pronargs, proargmodes::text, proargnames, proacl IS NULL AS open, pg_get_function_arguments(oid), pg_get_function_result(oid), obj_description(oid, 'pg_proc') FROM pg_proc WHERE proname IN ('best', 'halves', 'total', 'pair', 'listed') ORDER BY 1
----
proname:text | prokind:text | provolatile:text | proisstrict:boolean | proretset:boolean | pronargs:smallint | proargmodes:text | proargnames:text[] | open:boolean | pg_get_function_arguments:text | pg_get_function_result:text | obj_description:text
best | f | s | t | t | 2 | {i,i,t,t} | {wanted,n,id,cost} | f | wanted text, n integer DEFAULT 2 | TABLE(id integer, cost numeric) | the dearest
halves | f | v | f | f | 1 | {i,o,o} | {n,low,high} | t | n integer, OUT low integer, OUT high integer | record | NULL
listed | a | i | f | f | 1 | NULL | NULL | t | text | text | NULL
pair | f | v | f | f | 2 | NULL | NULL | t | anyelement, anyelement | anyarray | NULL
total | f | v | f | f | 1 | {v} | {ns} | t | VARIADIC ns integer[] | bigint | NULL

SELECT replace(pg_get_functiondef('best'::regproc), current_schema || '.', '') = E'CREATE OR REPLACE FUNCTION best(wanted text, n integer DEFAULT 2)\n RETURNS TABLE(id integer, cost numeric)\n LANGUAGE sql\n STABLE STRICT\nAS $function$SELECT id, price FROM goods WHERE kind = wanted ORDER BY price DESC LIMIT n$function$\n' AS same
----
same:boolean
t

DROP FUNCTION IF EXISTS absent(int), pair(int)
----
done DROP

DROP TABLE goods
----
error 2BP01

DROP TABLE goods CASCADE
----
done DROP

DROP FUNCTION plus, dearest, times, best, ids, halves, anything, total, pair, nothing, factorial_of, endless, initcap(int), early, joined, multiplied, spelled CASCADE
----
done DROP

DROP SCHEMA annex CASCADE
----
done DROP

SELECT count(*) FROM pg_proc WHERE proname IN ('best', 'stock', 'listed', 'product')
----
count:bigint
0

CREATE TYPE temper AS ENUM ('sad', 'ok')
----
done CREATE

CREATE FUNCTION is_well(t temper DEFAULT 'ok') RETURNS boolean RETURN t = 'ok'
----
done CREATE

CREATE VIEW well AS SELECT is_well('ok') AS given, is_well() AS omitted
----
done CREATE

ALTER TYPE temper RENAME VALUE 'ok' TO 'fine'
----
done ALTER

SELECT * FROM well
----
given:boolean | omitted:boolean
t | t

DROP TYPE temper CASCADE
----
done DROP

CREATE TABLE counts AS SELECT n, timestamptz '2020-01-01' + n * interval '1 day' AS at FROM generate_series(1, 4) n
----
done SELECT 4

CREATE FUNCTION below(top int) RETURNS bigint STABLE BEGIN ATOMIC WITH c AS (SELECT n FROM counts WHERE n < top) SELECT count(*) FROM c a, c b; END
----
done CREATE

SELECT below(n + 1), count(*) FROM counts GROUP BY n + 1 ORDER BY 1
----
below:bigint | count:bigint
1 | 1
4 | 1
9 | 1
16 | 1

ALTER TABLE counts ALTER n TYPE text
----
error 0A000

CREATE FUNCTION day_of(timestamptz) RETURNS date IMMUTABLE LANGUAGE sql AS 'SELECT $1::date'
----
done CREATE

CREATE UNIQUE INDEX ON counts (day_of(at))
----
done CREATE

INSERT INTO counts VALUES (7, '2020-01-02 05:00+00')
----
error 23505

CREATE SEQUENCE tickets
----
done CREATE

CREATE FUNCTION ticket() RETURNS text RETURN 'T' || nextval('tickets')
----
done CREATE

ALTER TABLE counts ADD code text
----
done ALTER

ALTER TABLE counts ALTER code SET DEFAULT ticket()
----
done ALTER

INSERT INTO counts (n) VALUES (8) RETURNING code
----
code:text
T1

SELECT ticket()
----
ticket:text
T2

SELECT count(DISTINCT ticket()) FROM counts
----
count:bigint
5

DROP TABLE counts CASCADE
----
done DROP

DROP FUNCTION day_of, ticket
----
done DROP

DROP SEQUENCE tickets
----
done DROP
