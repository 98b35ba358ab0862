CREATE TABLE target (id INT NOT NULL, label VARCHAR(3), amount DECIMAL(5,2), day DATE, code CHAR(3) COLLATE "C" NULL)

INSERT INTO target VALUES (1, 'a', 1.005, '2024-02-29', 'x'), (2.5, 45, '7', timestamp '2024-01-01 12:00', DEFAULT)

INSERT INTO target (day, id) VALUES (NULL, '4')

INSERT INTO target VALUES (5, 'abc   ')

INSERT INTO target SELECT product_id + 10, NULL, price, '2024-03-01' FROM products ORDER BY product_id LIMIT 2

WITH last AS (SELECT max(order_id) AS id FROM orders) INSERT INTO target (id) VALUES ((SELECT id FROM last)), ((SELECT id + 1 FROM last))

INSERT INTO target (id, label) VALUES ($1, $2)
---- ["6", "it'"]

INSERT INTO target (id) SELECT id FROM nothing

INSERT INTO target (id) SELECT id + 1000 FROM target WHERE id < 3

INSERT INTO target DEFAULT VALUES

INSERT INTO target (id) VALUES (7), (NULL)

INSERT INTO target (id) SELECT tier FROM customers

INSERT INTO target (id, label) VALUES (7, 'long')

INSERT INTO target (id, label) SELECT product_id, title FROM products

INSERT INTO target (id, amount) VALUES (7, 1000)

INSERT INTO target (id) VALUES ('seven')

INSERT INTO target (id) VALUES (true)

INSERT INTO target (id) SELECT '7'::text

INSERT INTO target (id, id) VALUES (7, 7)

INSERT INTO target (missing) VALUES (7)

INSERT INTO target (id) VALUES (7, 8)

INSERT INTO target (id, label) VALUES (7)

INSERT INTO target (id) VALUES (7), (8, 9)

INSERT INTO target (id) VALUES (id)

INSERT INTO target (id) VALUES (count(*))

SELECT * FROM target ORDER BY id

DROP TABLE target

CREATE TABLE target (a INT, a INT)

CREATE TABLE target (a INT NULL NOT NULL)
