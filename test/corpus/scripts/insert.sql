CREATE TABLE target (id INT NOT NULL, label VARCHAR(3), amount DECIMAL(5,2), day DATE, code CHAR(3) COLLATE "C" NULL)
----
done CREATE

INSERT INTO target VALUES (1, 'a', 1.005, '2024-02-29', 'x'), (2.5, 45, '7', timestamp '2024-01-01 12:00', DEFAULT)
----
done INSERT 2

INSERT INTO target (day, id) VALUES (NULL, '4')
----
done INSERT 1

INSERT INTO target VALUES (5, 'abc   ')
----
done INSERT 1

INSERT INTO target SELECT product_id + 10, NULL, price, '2024-03-01' FROM products ORDER BY product_id LIMIT 2
----
done INSERT 2

WITH last AS (SELECT max(order_id) AS id FROM orders WHERE order_id < 200) INSERT INTO target (id) VALUES ((SELECT id FROM last)), ((SELECT id + 1 FROM last))
----
done INSERT 2

INSERT INTO target (id, label) VALUES ($1, $2)
---- ["6", "it'"]
done INSERT 1

INSERT INTO target (id) SELECT id FROM nothing
----
done INSERT 0

INSERT INTO target (id) SELECT id + 1000 FROM target WHERE id < 3
----
done INSERT 1

INSERT INTO target (label) SELECT label FROM nothing
----
done INSERT 0

INSERT INTO target DEFAULT VALUES
----
error 23502

INSERT INTO target (id) VALUES (7), (NULL)
----
error 23502

INSERT INTO target (id) SELECT tier FROM customers
----
error 23502

INSERT INTO target (id, label) VALUES (7, 'long')
----
error 22001

INSERT INTO target (id, label) SELECT 7, title FROM products
----
error 22001

INSERT INTO target (id, amount) VALUES (7, 1000)
----
error 22003

INSERT INTO target (id) VALUES ('seven')
----
error 22P02

INSERT INTO target (id) VALUES (true)
----
error 42804

INSERT INTO target (id) SELECT '7'::text
----
error 42804

INSERT INTO target (id, id) VALUES (7, 7)
----
error 42701

INSERT INTO target (missing) VALUES (7)
----
error 42703

INSERT INTO target (id) VALUES (7, 8)
----
error 42601

INSERT INTO target (id, label) VALUES (7)
----
error 42601

INSERT INTO target (id) VALUES (7), (8, 9)
----
error 42601

INSERT INTO target (id) VALUES (id)
----
error 42703

INSERT INTO target (id) VALUES (count(*))
----
error 42803

SELECT * FROM target ORDER BY id
----
id:integer | label:varchar | amount:numeric | day:date | code:char
1 | a | 1.01 | 2024-02-29 | "x  "
3 | 45 | 7.00 | 2024-01-01 | NULL
4 | NULL | NULL | NULL | NULL
5 | abc | NULL | NULL | NULL
6 | it' | NULL | NULL | NULL
11 | NULL | 5.00 | 2024-03-01 | NULL
12 | NULL | 2.50 | 2024-03-01 | NULL
199 | NULL | NULL | NULL | NULL
200 | NULL | NULL | NULL | NULL
1001 | NULL | NULL | NULL | NULL

DROP TABLE target
----
done DROP

CREATE TABLE target (a INT, a INT)
----
error 42701

CREATE TABLE target (a INT NULL NOT NULL)
----
error 42601
