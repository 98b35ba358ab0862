CREATE TABLE stock (id int PRIMARY KEY, qty int NOT NULL DEFAULT 5, n serial)
----
done CREATE

CREATE TABLE moves (id int, delta int)
----
done CREATE

INSERT INTO stock (id, qty) VALUES (1, 10), (2, 20), (3, 30)
----
done INSERT 3

INSERT INTO moves VALUES (1, 0), (2, 4), (3, -30), (4, 8), (5, NULL), (6, -1)
----
done INSERT 6

-- No action is computed for a row that another takes.
MERGE INTO stock s USING moves m ON s.id = m.id
  WHEN MATCHED AND m.delta = 0 THEN DO NOTHING
  WHEN MATCHED AND qty + delta = 0 THEN DELETE
  WHEN MATCHED THEN UPDATE SET qty = qty + 100 / delta
  WHEN NOT MATCHED AND delta > 0 THEN INSERT VALUES (id, delta)
  WHEN NOT MATCHED AND delta IS NULL THEN INSERT (id, qty) VALUES (m.id, DEFAULT)
----
done MERGE 4

SELECT id, qty FROM stock ORDER BY id
----
id:integer | qty:integer
1 | 10
2 | 45
4 | 8
5 | 5

MERGE INTO stock USING (VALUES (1), (1)) v (k) ON id = k
  WHEN MATCHED THEN UPDATE SET qty = 0
----
error 21000

MERGE INTO stock USING (VALUES (1), (1)) v (k) ON id = k
  WHEN MATCHED THEN DO NOTHING
----
done MERGE 0

MERGE INTO stock USING (VALUES (9), (9)) v (k) ON id = k
  WHEN NOT MATCHED THEN INSERT VALUES (k)
----
error 23505

MERGE INTO stock USING (SELECT 1) v ON false
  WHEN NOT MATCHED THEN INSERT DEFAULT VALUES
----
error 23502

MERGE INTO stock USING moves ON true
  WHEN MATCHED THEN DELETE
  WHEN MATCHED AND qty > 0 THEN DELETE
----
error 42601

MERGE INTO stock USING stock ON true
  WHEN MATCHED THEN DELETE
----
error 42712

WITH big AS (SELECT * FROM moves WHERE delta > 0) MERGE INTO stock s USING big JOIN moves USING (id) ON s.id = big.id
  WHEN MATCHED AND EXISTS (SELECT FROM big WHERE id = s.id) THEN UPDATE SET (qty) = (SELECT sum(qty) FROM stock WHERE id <= s.id)
----
done MERGE 2

MERGE INTO stock s USING (SELECT 7 AS k, 'x' AS t) v ON s.id = k
  WHEN NOT MATCHED THEN INSERT VALUES (k, (SELECT max(qty) FROM stock WHERE id < k))
----
done MERGE 1

SELECT id, qty FROM stock ORDER BY id
----
id:integer | qty:integer
1 | 10
2 | 55
4 | 63
5 | 5
7 | 63

-- Writes within WITH all read the rows as they were.
WITH gone AS (DELETE FROM moves WHERE delta < 0 RETURNING *) SELECT id, (SELECT count(*) FROM moves) FROM gone ORDER BY id
----
id:integer | count:bigint
3 | 6
6 | 6

WITH gone (k) AS (DELETE FROM stock WHERE id = 7 RETURNING id, qty) INSERT INTO moves SELECT k, qty FROM gone RETURNING *
---- unordered
id:integer | delta:integer
7 | 63

WITH unread AS (UPDATE stock SET qty = 1 RETURNING *) UPDATE stock SET qty = 2 WHERE id < 3
---- unordered
done UPDATE 2

SELECT id, qty FROM stock ORDER BY id
----
id:integer | qty:integer
1 | 2
2 | 2
4 | 1
5 | 1

WITH changed AS (UPDATE stock SET qty = 9 WHERE id IN (1, 8) RETURNING id) INSERT INTO stock SELECT k, 9 FROM unnest(ARRAY[1, 8]) k WHERE k NOT IN (SELECT id FROM changed)
---- unordered
done INSERT 1

WITH silent AS (DELETE FROM moves) SELECT * FROM silent
----
error 0A000

SELECT * FROM (WITH gone AS (DELETE FROM moves RETURNING *) SELECT * FROM gone) s
---- unordered
error 0A000

WITH RECURSIVE added AS (INSERT INTO moves SELECT k, 0 FROM counted RETURNING id), counted (k) AS (SELECT 20 UNION ALL SELECT k + 1 FROM counted WHERE k < 22) SELECT * FROM added JOIN counted ON k = id ORDER BY 1
----
id:integer | k:integer
20 | 20
21 | 21
22 | 22

WITH RECURSIVE t AS (INSERT INTO moves SELECT * FROM t RETURNING *) SELECT 1
---- unordered
error 42P19

WITH r AS (SELECT (random() * 1e9)::int AS k), a AS (INSERT INTO moves SELECT k, 77 FROM r RETURNING id) SELECT k = id AS same FROM r, a
---- unordered
same:boolean
t

WITH a AS (INSERT INTO stock VALUES (30, 1) RETURNING id) INSERT INTO stock SELECT id, 2 FROM a ON CONFLICT (id) DO UPDATE SET qty = 3
---- unordered
error 21000

WITH a AS (DELETE FROM moves WHERE id = 20 RETURNING id) MERGE INTO stock USING a ON a.id = stock.id
  WHEN NOT MATCHED THEN INSERT VALUES (a.id)
---- unordered
done MERGE 1

CREATE TABLE line (stock int REFERENCES stock)
----
done CREATE

WITH s AS (INSERT INTO stock VALUES (40)) INSERT INTO line VALUES (40)
----
done INSERT 1

SELECT id, qty FROM stock ORDER BY id
----
id:integer | qty:integer
1 | 9
2 | 2
4 | 1
5 | 1
8 | 9
20 | 5
40 | 5

-- Writes through views.
CREATE VIEW low (amount, item, twice) AS SELECT qty, id, qty * 2 FROM stock s WHERE s.qty < 6
----
done CREATE

CREATE VIEW lower_still AS SELECT item, amount FROM low WHERE item > 1 WITH CHECK OPTION
----
done CREATE

CREATE VIEW local_only AS SELECT item, amount FROM low WHERE item > 1 WITH LOCAL CHECK OPTION
----
done CREATE

INSERT INTO low VALUES (50, 50) RETURNING *
---- unordered
amount:integer | item:integer | twice:integer
50 | 50 | 100

INSERT INTO low VALUES (1, 51, 2)
----
error 0A000

UPDATE low SET amount = twice + 1 WHERE twice = 2 RETURNING *
---- unordered
amount:integer | item:integer | twice:integer
3 | 4 | 6
3 | 5 | 6

UPDATE low SET twice = 1
----
error 0A000

DELETE FROM low WHERE item IN (50, 20) RETURNING twice
---- unordered
twice:integer
10

INSERT INTO lower_still VALUES (60, 7)
----
error 44000

INSERT INTO local_only VALUES (60, 7)
----
done INSERT 1

INSERT INTO local_only VALUES (0, 1)
----
error 44000

UPDATE lower_still SET amount = 8
----
error 44000

INSERT INTO low AS l (item, amount) VALUES (2, 1) ON CONFLICT (item) DO UPDATE SET amount = l.twice + excluded.twice RETURNING *
---- unordered
amount:integer | item:integer | twice:integer
6 | 2 | 12

ALTER VIEW low ALTER amount SET DEFAULT 4
----
done ALTER

INSERT INTO lower_still (item) VALUES (61) RETURNING *
---- unordered
item:integer | amount:integer
61 | 4

UPDATE low SET amount = DEFAULT FROM moves WHERE moves.id = item AND item = 4 RETURNING low.*, delta
---- unordered
amount:integer | item:integer | twice:integer | delta:integer
4 | 4 | 8 | 8

CREATE VIEW total AS SELECT sum(qty) FROM stock
----
done CREATE

DELETE FROM total
----
error 55000

MERGE INTO low USING moves ON true
  WHEN MATCHED THEN DELETE
----
error 0A000

SELECT id, qty FROM stock ORDER BY id
----
id:integer | qty:integer
1 | 9
2 | 6
4 | 4
5 | 3
8 | 9
40 | 5
50 | 50
60 | 7
61 | 4

DROP TABLE stock, moves, line CASCADE
----
done DROP
