CREATE DOMAIN positive AS int DEFAULT 1 NOT NULL CHECK (VALUE > 0)
----
done CREATE

CREATE DOMAIN small_positive AS positive CONSTRAINT small CHECK (VALUE < 10)
----
done CREATE

CREATE DOMAIN code varchar(3) CHECK (VALUE ~ '^[a-z]+$')
----
done CREATE

CREATE DOMAIN pair AS int[] CHECK (cardinality(VALUE) = 2)
----
done CREATE

CREATE TYPE hue AS ENUM ('red', 'green', 'grey')
----
done CREATE

CREATE DOMAIN bright AS hue DEFAULT 'red' CHECK (VALUE IN ('red', 'green'))
----
done CREATE

CREATE DOMAIN wrong AS int CHECK (other > 0)
----
error 42703

CREATE DOMAIN wrong AS int DEFAULT 'x'
----
error 22P02

CREATE DOMAIN wrong AS int UNIQUE
----
error 42601

CREATE DOMAIN wrong AS int NULL NOT NULL
----
error 42601

SELECT 5::positive, '7'::small_positive + 5 AS sum, 'abcdef'::code, NULL::code AS nothing, ARRAY[1, 2]::pair, 'green'::bright::text
----
positive:integer | sum:integer | code:varchar | nothing:varchar | array:integer[] | text:text
5 | 12 | abc | NULL | {1,2} | green

SELECT 0::positive
----
error 23514

SELECT NULL::small_positive
----
error 23502

SELECT 10::small_positive
----
error 23514

SELECT 'grey'::bright
----
error 23514

SELECT $1::positive
---- ["-1"]
error 23514

SELECT sum((tier + 1)::positive), count(*)::positive, (SELECT 3)::small_positive AS three, (1 + random())::small_positive > 0 AS volatile FROM generate_series(1, 3) tier
----
sum:bigint | count:integer | three:integer | volatile:boolean
9 | 3 | 3 | t

SELECT count((tier - 2)::positive) FROM generate_series(1, 3) tier
----
error 23514

SELECT '{{1},{NULL}}'::positive[]::text AS given, (ARRAY[2, 3]::positive[])[2] + 0 AS element, (SELECT NULL::int[])::positive[] IS NULL AS absent
----
error 23502

SELECT ARRAY[1, n]::positive[] FROM generate_series(0, 1) AS n
----
error 23514

CREATE TABLE domain_arrays (id int, a positive[])
----
done CREATE

INSERT INTO domain_arrays VALUES (1, '{1,2}'), (2, NULL), (3, '[0:0]={3}'), (4, DEFAULT)
----
done INSERT 4

INSERT INTO domain_arrays VALUES (5, '{1,-2}')
----
error 23514

UPDATE domain_arrays SET a[1] = 3 - id
----
error 23514

UPDATE domain_arrays SET a[1] = id
----
done UPDATE 4

SELECT id, a::text, format_type(atttypid, atttypmod) FROM domain_arrays, pg_attribute WHERE attrelid = 'domain_arrays'::regclass AND attname = 'a' ORDER BY id
----
id:integer | a:text | format_type:text
1 | {1,2} | positive[]
2 | {2} | positive[]
3 | [0:1]={3,3} | positive[]
4 | {4} | positive[]

DROP TABLE domain_arrays
----
done DROP

SELECT '{}'::pair[]
---- refused

CREATE TABLE stock (id positive PRIMARY KEY, n small_positive DEFAULT 2, code code, corners pair, hue bright)
----
done CREATE

INSERT INTO stock DEFAULT VALUES
----
done INSERT 1

INSERT INTO stock VALUES (2, 9, 'ab', '{1,2}', 'green')
----
done INSERT 1

INSERT INTO stock (id) VALUES (0)
----
error 23514

INSERT INTO stock (id, n) VALUES (3, NULL)
----
error 23502

INSERT INTO stock (id, code) VALUES (3, 'abcd')
----
error 22001

INSERT INTO stock (id, code) SELECT 3, upper(code) FROM stock WHERE id = 2
----
error 23514

UPDATE stock SET n = n + 1
----
error 23514

UPDATE stock SET corners = '{1}' WHERE id = 2
----
error 23514

INSERT INTO stock (id) VALUES (2) ON CONFLICT (id) DO UPDATE SET n = 0
----
error 23514

ALTER TABLE stock ADD more small_positive
----
done ALTER

CREATE DOMAIN needed AS text NOT NULL
----
done CREATE

ALTER TABLE stock ADD note needed
----
error 23502

ALTER TABLE stock ADD less positive DEFAULT 0
----
error 23514

ALTER DOMAIN positive ADD CHECK (VALUE < 5)
----
error 23514

ALTER DOMAIN positive ADD CONSTRAINT not_five CHECK (VALUE <> 5)
----
done ALTER

INSERT INTO stock (id, n) VALUES (3, 5)
----
error 23514

ALTER DOMAIN positive RENAME CONSTRAINT not_five TO no_five
----
done ALTER

ALTER DOMAIN positive DROP CONSTRAINT no_five
----
done ALTER

ALTER DOMAIN positive DROP CONSTRAINT no_five
----
error 42704

ALTER DOMAIN code SET NOT NULL
----
error 23502

ALTER DOMAIN code SET DEFAULT 'new'
----
done ALTER

ALTER DOMAIN code RENAME TO sign
----
done ALTER

ALTER TYPE hue RENAME VALUE 'red' TO 'crimson'
----
done ALTER

INSERT INTO stock (id, n) VALUES (3, 5)
----
done INSERT 1

SELECT id, n, code, corners, hue::text, more FROM stock ORDER BY id
----
id:integer | n:integer | code:varchar | corners:integer[] | hue:text | more:integer
1 | 2 | NULL | NULL | crimson | 1
2 | 9 | ab | {1,2} | green | 1
3 | 5 | new | NULL | crimson | 1

SELECT attname::text, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'stock'::regclass AND attnum > 0 ORDER BY attnum
----
attname:text | format_type:text
id | positive
n | small_positive
code | sign
corners | pair
hue | bright
more | small_positive

SELECT typname::text, typtype::text, format_type(typbasetype, typtypmod), typnotnull FROM pg_type WHERE oid IN ('sign'::regtype, 'positive'::regtype, 'small_positive'::regtype) ORDER BY 1
----
typname:text | typtype:text | format_type:text | typnotnull:boolean
positive | d | integer | t
sign | d | character varying(3) | f
small_positive | d | positive | f

SELECT conname::text, pg_get_constraintdef(oid, true) FROM pg_constraint WHERE contypid = 'positive'::regtype
----
conname:text | pg_get_constraintdef:text
positive_check | CHECK (VALUE > 0)

DROP DOMAIN hue
----
error 42809

DROP DOMAIN sign
----
error 2BP01

DROP TABLE stock
----
done DROP

DROP DOMAIN positive
----
error 2BP01

DROP DOMAIN positive, sign, pair, needed CASCADE
----
done DROP

DROP TYPE hue CASCADE
----
done DROP

SELECT NULL::bright
----
error 42704
