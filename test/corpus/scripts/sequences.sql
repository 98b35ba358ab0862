CREATE SEQUENCE s
----
done CREATE

SELECT currval('s')
----
error 55000

SELECT lastval()
----
error 55000

SELECT * FROM s
----
last_value:bigint | log_cnt:bigint | is_called:boolean
1 | 0 | f

SELECT nextval('s'), currval('s'), nextval('s'), lastval()
----
nextval:bigint | currval:bigint | nextval:bigint | lastval:bigint
1 | 1 | 2 | 2

SELECT last_value, is_called FROM s
----
last_value:bigint | is_called:boolean
2 | t

SELECT n, nextval('s'), nextval('s') FROM generate_series(1, 3) n
----
n:integer | nextval:bigint | nextval:bigint
1 | 3 | 4
2 | 5 | 6
3 | 7 | 8

SELECT n, nextval('s'), currval('s') FROM generate_series(1, 3) n
----
n:integer | nextval:bigint | currval:bigint
1 | 9 | 9
2 | 10 | 10
3 | 11 | 11

SELECT n, nextval('s') FROM generate_series(1, 9) n ORDER BY n DESC LIMIT 2 OFFSET 1
----
n:integer | nextval:bigint
8 | 13
7 | 14

SELECT n, CASE WHEN n % 2 = 0 THEN nextval('s') WHEN n = 3 THEN -nextval('s') END, coalesce(nullif(n, 1), nextval('s')) FROM generate_series(1, 4) n
----
n:integer | case:bigint | coalesce:bigint
1 | NULL | 15
2 | 16 | 2
3 | -17 | 3
4 | 18 | 4

SELECT setval('s', nextval('s') + 100), nextval('s'::text), nextval('s'::regclass)
----
setval:bigint | nextval:bigint | nextval:bigint
119 | 120 | 121

VALUES (nextval('s'), 1), (CASE WHEN random() < 2 THEN 0 ELSE nextval('s') END, 2), (nextval('s'), 3)
----
column1:bigint | column2:integer
122 | 1
0 | 2
123 | 3

WITH taken AS (SELECT nextval('s') AS n FROM generate_series(1, 2)) SELECT a.n, b.n, nextval('s') FROM taken a, taken b ORDER BY 1, 2
----
n:bigint | n:bigint | nextval:bigint
124 | 124 | 126
124 | 125 | 127
125 | 124 | 128
125 | 125 | 129

SELECT setval('s', 5, false), nextval('s'), nextval(NULL)
----
setval:bigint | nextval:bigint | nextval:bigint
5 | 5 | NULL

SELECT setval('s', 0)
----
error 22003

SELECT nextval('missing')
----
error 42P01

BEGIN
----
done BEGIN

SELECT nextval('s')
----
nextval:bigint
6

ALTER SEQUENCE s RESTART WITH 500
----
done ALTER

SELECT nextval('s')
----
nextval:bigint
500

ROLLBACK
----
done ROLLBACK

SELECT nextval('s')
----
nextval:bigint
7

BEGIN READ ONLY
----
done BEGIN

SELECT nextval('s')
----
error 25006

ROLLBACK
----
done ROLLBACK

DISCARD SEQUENCES
----
done DISCARD

SELECT currval('s')
----
error 55000

CREATE SEQUENCE wheel AS smallint INCREMENT -3 MINVALUE -5 MAXVALUE 4 START 0 CYCLE CACHE 1
----
done CREATE

SELECT nextval('wheel') FROM generate_series(1, 9)
----
nextval:bigint
0
-3
4
1
-2
-5
4
1
-2

ALTER SEQUENCE wheel NO CYCLE
----
done ALTER

SELECT nextval('wheel') FROM generate_series(1, 9)
----
error 2200H

SELECT last_value FROM wheel
----
last_value:bigint
-5

CREATE SEQUENCE wide MINVALUE -9223372036854775808 INCREMENT 9223372036854775807
----
done CREATE

SELECT nextval('wide') FROM generate_series(1, 3)
----
nextval:bigint
-9223372036854775808
-1
9223372036854775806

SELECT nextval('wide')
----
error 2200H

CREATE SEQUENCE bad INCREMENT 0
----
error 22023

CREATE SEQUENCE bad AS integer MAXVALUE 3000000000
----
error 22023

CREATE SEQUENCE bad START 0
----
error 22023

CREATE SEQUENCE bad AS text
----
error 22023

CREATE TABLE s (a int)
----
error 42P07

CREATE TABLE ones (id bigint DEFAULT nextval('s') PRIMARY KEY, n int)
----
done CREATE

CREATE TABLE others (id int DEFAULT nextval('s'::regclass), n serial, own bigint)
----
done CREATE

INSERT INTO ones (n) VALUES (1), (2) RETURNING id
----
id:bigint
8
9

INSERT INTO ones VALUES (DEFAULT, 3), (-1, 4), (DEFAULT, 5)
----
done INSERT 3

SELECT * FROM ones WHERE id = currval('s')
----
id:bigint | n:integer
11 | 5

INSERT INTO others (own) VALUES (currval('others_n_seq')) RETURNING *
----
id:integer | n:integer | own:bigint
12 | 1 | 1

INSERT INTO others (own) SELECT n FROM ones ORDER BY n DESC
----
done INSERT 5

SELECT * FROM others ORDER BY n
----
id:integer | n:integer | own:bigint
12 | 1 | 1
13 | 2 | 5
14 | 3 | 4
15 | 4 | 3
16 | 5 | 2
17 | 6 | 1

INSERT INTO ones (n) SELECT n FROM generate_series(1, 20000) n
----
done INSERT 20000

UPDATE ones SET id = DEFAULT WHERE n > 100
----
done UPDATE 19900

SELECT count(DISTINCT id), min(id), max(id), currval('s') FROM ones
----
count:bigint | min:bigint | max:bigint | currval:bigint
20005 | -1 | 39917 | 39917

SELECT setval(pg_get_serial_sequence('others', 'n'), max(n) + 10) FROM others
----
setval:bigint
16

SELECT setval(oid, 77) FROM pg_class WHERE oid = 'others_n_seq'::regclass
----
setval:bigint
77

SELECT pg_get_serial_sequence('others', 'id'), pg_get_serial_sequence('others', 'n') = current_schema || '.others_n_seq' AS found
----
pg_get_serial_sequence:text | found:boolean
NULL | t

SELECT pg_get_serial_sequence('others', 'none')
----
error 42703

ALTER SEQUENCE s RENAME TO shared
----
done ALTER

INSERT INTO others DEFAULT VALUES RETURNING id, n
----
id:integer | n:integer
39918 | 78

SELECT column_name::text, column_default::text, is_identity::text FROM information_schema.columns WHERE table_schema = current_schema AND table_name = 'others' ORDER BY 1
----
column_name:text | column_default:text | is_identity:text
id | nextval('shared'::regclass) | NO
n | nextval('others_n_seq'::regclass) | NO
own | NULL | NO

DROP SEQUENCE shared
----
error 2BP01

ALTER SEQUENCE shared OWNED BY ones.id
----
done ALTER

DROP TABLE ones
----
error 2BP01

DROP TABLE ones CASCADE
----
done DROP

INSERT INTO others DEFAULT VALUES RETURNING id, n
----
id:integer | n:integer
NULL | 79

TRUNCATE others RESTART IDENTITY
----
done TRUNCATE

INSERT INTO others DEFAULT VALUES RETURNING n
----
n:integer
1

ALTER TABLE others DROP COLUMN n
----
done ALTER

SELECT nextval('others_n_seq')
----
error 42P01

ALTER TABLE others ADD COLUMN later bigserial, ADD COLUMN latest int GENERATED ALWAYS AS IDENTITY (START 40)
----
done ALTER

INSERT INTO others DEFAULT VALUES
----
done INSERT 1

SELECT later, latest FROM others ORDER BY 1
----
later:bigint | latest:integer
1 | 40
2 | 41

CREATE TABLE dumped (id integer NOT NULL, note text)
----
done CREATE

ALTER TABLE dumped ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (SEQUENCE NAME dumped_ids START WITH 10 INCREMENT BY 5 NO MINVALUE NO MAXVALUE CACHE 1)
----
done ALTER

SELECT pg_catalog.setval('dumped_ids', 20, true)
----
setval:bigint
20

INSERT INTO dumped VALUES (1, 'refused')
----
error 428C9

INSERT INTO dumped OVERRIDING USER VALUE VALUES (1, 'ignored') RETURNING id
----
id:integer
25

UPDATE dumped SET id = DEFAULT RETURNING id
----
id:integer
30

ALTER TABLE dumped ALTER id SET GENERATED BY DEFAULT SET INCREMENT BY 2 RESTART WITH 100
----
done ALTER

INSERT INTO dumped VALUES (1, 'given'), (DEFAULT, 'a'), (DEFAULT, 'b') RETURNING id
----
id:integer
1
100
102

ALTER TABLE dumped ALTER id TYPE bigint
----
done ALTER

CREATE TABLE alike (LIKE dumped INCLUDING IDENTITY)
----
done CREATE

INSERT INTO alike DEFAULT VALUES RETURNING id
----
id:bigint
10

SELECT sequencename::text, data_type::text, start_value, min_value, max_value, increment_by, cycle, last_value FROM pg_sequences WHERE schemaname = current_schema AND sequencename IN ('dumped_ids', 'wheel') ORDER BY 1
----
sequencename:text | data_type:text | start_value:bigint | min_value:bigint | max_value:bigint | increment_by:bigint | cycle:boolean | last_value:bigint
dumped_ids | bigint | 10 | 1 | 9223372036854775807 | 2 | f | 102
wheel | smallint | 0 | -5 | 4 | -3 | f | -5

SELECT sequence_name::text, data_type::text, minimum_value::text FROM information_schema.sequences WHERE sequence_schema = current_schema AND sequence_name IN ('dumped_ids', 'wide')
----
sequence_name:text | data_type:text | minimum_value:text
wide | bigint | -9223372036854775808

SELECT relkind::text, seqincrement FROM pg_class JOIN pg_sequence ON seqrelid = oid WHERE oid = 'dumped_ids'::regclass
----
relkind:text | seqincrement:bigint
S | 2

DROP SEQUENCE dumped_ids
----
error 2BP01

ALTER TABLE dumped ALTER id DROP IDENTITY
----
done ALTER

ALTER TABLE dumped ALTER id DROP IDENTITY
----
error 55000

SELECT nextval('dumped_ids')
----
error 42P01

COMMENT ON SEQUENCE wheel IS 'turns'
----
done COMMENT

SELECT obj_description('wheel'::regclass, 'pg_class')
----
obj_description:text
turns

DROP TABLE others, dumped, alike
----
done DROP

DROP SEQUENCE IF EXISTS wheel, wide, shared
----
done DROP
