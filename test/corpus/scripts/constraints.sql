CREATE TABLE account (id SERIAL PRIMARY KEY, name TEXT DEFAULT ('a' || ', b') COLLATE "C" NOT NULL, code INT CONSTRAINT one_code UNIQUE, balance NUMERIC(8,2) DEFAULT -1 + 11 CHECK ((balance) >= 0), ticket BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 100 INCREMENT BY 10), CHECK (code <> ALL (ARRAY[13, 666])))
----
done CREATE

INSERT INTO account DEFAULT VALUES RETURNING *
----
id:integer | name:text | code:integer | balance:numeric | ticket:bigint
1 | a, b | NULL | 10.00 | 100

INSERT INTO account (name, code, balance, ticket) VALUES ('b', 2, DEFAULT, DEFAULT), (DEFAULT, 3, 0, DEFAULT) RETURNING *
---- unordered
id:integer | name:text | code:integer | balance:numeric | ticket:bigint
2 | b | 2 | 10.00 | 110
3 | a, b | 3 | 0.00 | 120

INSERT INTO account (id, ticket) OVERRIDING SYSTEM VALUE VALUES (50, 7) RETURNING ticket
----
ticket:bigint
7

INSERT INTO account (ticket) VALUES (7)
----
error 428C9

INSERT INTO account (id) VALUES (NULL)
----
error 23502

INSERT INTO account (id) VALUES (1)
----
error 23505

INSERT INTO account (code) VALUES (4), (4)
----
error 23505

INSERT INTO account (code) VALUES (13)
----
error 23514

INSERT INTO account (name) VALUES (NULL)
----
error 23502

UPDATE account SET ticket = 1
----
error 428C9

UPDATE account SET name = NULL WHERE id = 1
----
error 23502

UPDATE account SET balance = balance - 5
----
error 23514

UPDATE account SET code = 2 WHERE id = 3
----
error 23505

INSERT INTO account (id, code) VALUES (1, 9), (60, 2), (61, 8), (62, 8) ON CONFLICT DO NOTHING RETURNING id
----
id:integer
61

INSERT INTO account AS a (id, balance) VALUES (1, 5), (2, 50), (63, 1) ON CONFLICT (id) DO UPDATE SET balance = a.balance + excluded.balance WHERE excluded.balance < 10 RETURNING a.id, balance
---- unordered
id:integer | balance:numeric
1 | 15.00
63 | 1.00

INSERT INTO account (id, code) VALUES (70, 3) ON CONFLICT ON CONSTRAINT one_code DO UPDATE SET (id, name) = (excluded.id, DEFAULT)
----
done INSERT 1

INSERT INTO account (id) VALUES (1), (1) ON CONFLICT (id) DO UPDATE SET balance = 0
----
error 21000

INSERT INTO account (id, code) VALUES (71, 2) ON CONFLICT (id) DO NOTHING
----
error 23505

INSERT INTO account (id) VALUES (1) ON CONFLICT (id) DO UPDATE SET balance = balance + 1
----
error 42702

INSERT INTO account (id) VALUES (1) ON CONFLICT (name) DO NOTHING
----
error 42P10

INSERT INTO account (id) VALUES (1) ON CONFLICT DO UPDATE SET balance = 0
----
error 42601

SELECT id, name, code, balance FROM account ORDER BY id
----
id:integer | name:text | code:integer | balance:numeric
1 | a, b | NULL | 15.00
2 | b | 2 | 10.00
50 | a, b | NULL | 10.00
61 | a, b | 8 | 10.00
63 | a, b | NULL | 1.00
70 | a, b | 3 | 0.00

TRUNCATE account RESTART IDENTITY
----
done TRUNCATE

INSERT INTO account DEFAULT VALUES RETURNING id, ticket
----
id:integer | ticket:bigint
1 | 100

DROP TABLE account
----
done DROP

CREATE TABLE account (a INT PRIMARY KEY, b INT PRIMARY KEY)
----
error 42P16

CREATE TABLE account (a INT, UNIQUE (b))
----
error 42703

CREATE TABLE account (a INT DEFAULT 1 DEFAULT 2)
----
error 42601

CREATE TABLE account (a SERIAL DEFAULT 1)
----
error 42601

CREATE TABLE account (a TEXT GENERATED ALWAYS AS IDENTITY)
----
error 22023

CREATE TABLE account (a INT DEFAULT true)
----
error 42804

CREATE TABLE account (a INT DEFAULT 'one')
----
error 22P02

CREATE TABLE account (a INT, b INT DEFAULT a)
----
error 0A000

CREATE TABLE account (a INT DEFAULT (SELECT 1))
----
error 0A000

CREATE TABLE account (a INT CHECK (a))
----
error 42804

CREATE TABLE account (a INT CHECK (b > 0))
----
error 42703

CREATE TABLE account (a INT CHECK (sum(a) > 0))
----
error 42803
