SHOW work_mem
----
work_mem:text
4MB

SET work_mem = '64MB'
----
done SET

SELECT current_setting('work_mem'), setting, unit, vartype, min_val, source FROM pg_settings WHERE name = 'work_mem'
----
current_setting:text | setting:text | unit:text | vartype:text | min_val:text | source:text
64MB | 65536 | kB | integer | 64 | session

SET work_mem = 1
----
error 22023

SET work_mem = '1 parsec'
----
error 22023

SET enable_seqscan = maybe
----
error 22023

SET enable_seqscan = false
----
done SET

SHOW enable_seqscan
----
enable_seqscan:text
off

SET random_page_cost = 1.10
----
done SET

SET lock_timeout = '120s'
----
done SET

SET statement_timeout = 90000
----
done SET

SET synchronous_commit = false
----
done SET

SELECT current_setting('random_page_cost') AS a, current_setting('lock_timeout') AS b, current_setting('statement_timeout') AS c, current_setting('synchronous_commit') AS d
----
a:text | b:text | c:text | d:text
1.1 | 2min | 90s | off

SET default_tablespace = ''
----
done SET

SET default_table_access_method = nothing
----
error 22023

RESET work_mem
----
done RESET

RESET statement_timeout
----
done RESET

RESET lock_timeout
----
done RESET

RESET enable_seqscan
----
done RESET

SHOW work_mem
----
work_mem:text
4MB

CREATE TABLE orders_of (id INT PRIMARY KEY, tenant INT)
----
done CREATE

INSERT INTO orders_of SELECT n, n % 3 FROM generate_series(1, 3000) n
----
done INSERT 3000

CREATE VIEW own_orders AS SELECT * FROM orders_of WHERE tenant = current_setting('shop.tenant')::int
----
done CREATE

SELECT count(*) FROM own_orders
----
error 42704

SELECT current_setting('shop.tenant', true)
----
current_setting:text
NULL

SELECT set_config('shop.tenant', '1', false), current_setting('shop.tenant'), 1.5 AS other
----
set_config:text | current_setting:text | other:numeric
1 | 1 | 1.5

SELECT min(id) FROM own_orders
----
min:integer
1

BEGIN
----
done BEGIN

SELECT set_config('shop.tenant', tenant::text, true) FROM orders_of WHERE id = 2
----
set_config:text
2

SELECT min(id) FROM own_orders
----
min:integer
2

COMMIT AND CHAIN
----
done COMMIT

SET shop.tenant = 0
----
done SET

SELECT min(id) FROM own_orders
----
min:integer
3

ROLLBACK
----
done ROLLBACK

SELECT set_config('shop.tenant', '7', true)
----
set_config:text
7

SHOW shop.tenant
----
shop.tenant:text
1

RESET shop.tenant
----
done RESET

SELECT current_setting('shop.tenant') = '' AS empty
----
empty:boolean
t

SELECT set_config(name, 'x', false) FROM pg_settings WHERE name = 'none'
----
set_config:text

SELECT set_config('shop.1', 'x', false)
----
error 42602

COMMIT AND CHAIN
----
error 25P01

BEGIN
----
done BEGIN

SELECT pg_catalog.set_config('search_path', '', false) AS path, 1 AS one
----
path:text | one:integer
"" | 1

TABLE own_orders
----
error 42P01

ROLLBACK
----
done ROLLBACK

ANALYZE orders_of (tenant)
----
done ANALYZE

ANALYZE orders_of (nothing)
----
error 42703

VACUUM (FULL, ANALYZE) orders_of
----
done VACUUM

VACUUM nothing
----
done VACUUM

REINDEX INDEX orders_of_pkey
----
done REINDEX

CLUSTER orders_of USING orders_of_pkey
----
done CLUSTER

UNLISTEN *
----
done UNLISTEN

PREPARE one (int) AS SELECT id, $2 AS label FROM orders_of WHERE id = $1
----
done PREPARE

EXECUTE one (1 + 1.2, 'a')
----
id:integer | label:text
2 | a

EXECUTE one ('3', NULL)
----
id:integer | label:text
3 | NULL

EXECUTE one (1)
----
error 42601

EXECUTE one (true, 'a')
----
error 42804

PREPARE one AS SELECT 1
----
error 42P05

PREPARE put AS INSERT INTO orders_of VALUES ($1, $2) RETURNING id
----
done PREPARE

EXECUTE put (5000, 1)
----
id:integer
5000

EXECUTE put (5000, 1)
----
error 23505

SELECT name, parameter_types::text, from_sql FROM pg_prepared_statements ORDER BY 1
----
name:text | parameter_types:text | from_sql:boolean
one | {integer,text} | t
put | {integer,integer} | t

CREATE TABLE executed AS EXECUTE one (5000, 'b')
----
done SELECT 1

TABLE executed
----
id:integer | label:text
5000 | b

DEALLOCATE one
----
done DEALLOCATE

EXECUTE one (1, 'a')
----
error 26000

DEALLOCATE ALL
----
done DEALLOCATE

SELECT id INTO chosen FROM orders_of WHERE id < 3 UNION SELECT 9
----
done SELECT 3

SELECT * FROM chosen ORDER BY 1
----
id:integer
1
2
9

SELECT * FROM (SELECT 1 INTO nowhere) s
----
error 42601

SELECT count(*) FROM orders_of TABLESAMPLE SYSTEM (100)
----
count:bigint
3001

SELECT count(*) FROM orders_of TABLESAMPLE BERNOULLI (0)
----
count:bigint
0

SELECT count(*) BETWEEN 1200 AND 1800 AS half FROM orders_of o TABLESAMPLE BERNOULLI (50)
----
half:boolean
t

SELECT count(*) BETWEEN 150 AND 450 AS tenth, count(a.id) = count(b.id) AND count(a.id) = count(*) AS same FROM orders_of a TABLESAMPLE BERNOULLI (10) REPEATABLE (7) FULL JOIN orders_of b TABLESAMPLE BERNOULLI (10) REPEATABLE (7) USING (id)
----
tenth:boolean | same:boolean
t | t

SELECT id FROM orders_of TABLESAMPLE BERNOULLI (101)
----
error 2202H

SELECT id FROM own_orders TABLESAMPLE BERNOULLI (1)
----
error 0A000

DROP TABLE orders_of, executed, chosen CASCADE
----
done DROP
