CREATE TABLE stock (id, label) AS SELECT product_id, title, price, 0 AS sold FROM products WHERE product_id <= 8
----
done SELECT 8

UPDATE stock SET price = price * 1.015, label = upper(label) WHERE id < 3
----
done UPDATE 2

UPDATE stock s SET (id, sold) = (sold + 100 + id, id) WHERE s.id IN (3, 4) RETURNING *, s.id - sold AS gap
---- unordered
id:integer | label:varchar | price:numeric | sold:integer | gap:integer
103 | Bolt 5% | 12.50 | 3 | 100
104 | Bolt 50 | 7.00 | 4 | 100

UPDATE stock SET (sold, price) = (SELECT count(*), max(unit_price) FROM lines WHERE product_id = id) WHERE id > 6
----
done UPDATE 4

UPDATE stock SET (sold, label) = (SELECT id, label FROM nothing) WHERE id = 5
----
done UPDATE 1

UPDATE stock SET (sold) = (SELECT qty FROM lines WHERE product_id = id)
----
error 21000

UPDATE stock SET sold = sold + 1 FROM lines WHERE product_id = id AND qty > 0
----
done UPDATE 6

WITH best AS (SELECT product_id, max(qty) AS qty FROM lines GROUP BY 1) UPDATE stock SET sold = best.qty FROM best WHERE product_id = id AND id < 3 RETURNING id, best.*, (SELECT count(*) FROM stock)
---- unordered
id:integer | product_id:integer | qty:integer | count:bigint
1 | 1 | 12 | 8
2 | 2 | 12 | 8

UPDATE stock SET price = DEFAULT WHERE id = 6
----
done UPDATE 1

UPDATE stock SET sold = 1 / (id - 6)
----
error 22012

UPDATE stock SET sold = 1 / (id - 6) WHERE id = 7
----
done UPDATE 1

UPDATE stock SET sold = 0 WHERE false RETURNING id
----
id:integer

SELECT * FROM stock ORDER BY id
----
id:integer | label:varchar | price:numeric | sold:integer
1 | ANVIL | 5.08 | 12
2 | ANVIL | 2.54 | 12
5 | NULL | 0.00 | NULL
6 | CableXA | NULL | 1
7 | Drill 1/2" | 197.65 | 1
8 | Joiner's glue | 116.62 | 30
103 | Bolt 5% | NULL | 0
104 | Bolt 50 | NULL | 0

UPDATE stock SET missing = 1
----
error 42703

UPDATE stock SET sold = 1, sold = 2
----
error 42601

UPDATE stock SET sold = true
----
error 42804

UPDATE stock SET sold = count(*)
----
error 42803

UPDATE stock SET (sold, id) = (1, 2, 3)
----
error 42601

UPDATE stock SET sold = 1 FROM stock
----
error 42712

UPDATE stock s SET sold = stock.id
----
error 42P01

UPDATE stock SET sold = 1 RETURNING max(id)
----
error 42803

DELETE FROM stock USING lines WHERE product_id = id AND id = 1
----
done DELETE 1

DELETE FROM stock s USING products p WHERE p.product_id = s.id AND s.id > 6 RETURNING s.id, p.title
---- unordered
id:integer | title:varchar
7 | Drill 1/2"
8 | Joiner's glue

DELETE FROM stock WHERE id NOT IN (SELECT product_id FROM products WHERE product_id IS NOT NULL)
----
done DELETE 2

DELETE FROM stock USING nothing
----
done DELETE 0

SELECT id FROM stock ORDER BY id
----
id:integer
2
5
6

TRUNCATE stock
----
done TRUNCATE

SELECT count(*) FROM stock
----
count:bigint
0

DROP TABLE stock
----
done DROP
