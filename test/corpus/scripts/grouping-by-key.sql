CREATE TABLE author (id int PRIMARY KEY, pen text UNIQUE NOT NULL, fee numeric(6,2), notes json, genres text[])
----
done CREATE

CREATE TABLE book (author int, no int, pages int, PRIMARY KEY (author, no))
----
done CREATE

INSERT INTO author VALUES (1, 'Ash', 1.50, '{"a": 1}', '{crime,verse}'), (2, 'Birch', NULL, NULL, '{}'), (3, 'Cedar', 7, '[]', NULL)
----
done INSERT 3

INSERT INTO book VALUES (1, 1, 100), (1, 2, 250), (2, 1, 80)
----
done INSERT 3

-- A primary key determines the other columns of its table.
SELECT a.*, sum(pages) FROM author a LEFT JOIN book b ON b.author = a.id GROUP BY a.id ORDER BY pen DESC
----
id:integer | pen:text | fee:numeric | notes:json | genres:text[] | sum:bigint
3 | Cedar | 7.00 | [] | NULL | NULL
2 | Birch | NULL | NULL | {} | 80
1 | Ash | 1.50 | {"a": 1} | {crime,verse} | 350

SELECT upper(pen), (SELECT count(*) FROM book WHERE pages > fee * 60), rank() OVER (ORDER BY fee) FROM author GROUP BY id HAVING pen < 'C' ORDER BY 1
----
upper:text | count:bigint | rank:bigint
ASH | 2 | 1
BIRCH | 0 | 2

SELECT pen, count(b.no) FROM book b RIGHT JOIN author a ON b.author = a.id AND pages > 90 GROUP BY id ORDER BY 1
----
pen:text | count:bigint
Ash | 2
Birch | 0
Cedar | 0

SELECT j.pen FROM (author JOIN book ON author = id) j GROUP BY j.id ORDER BY 1
----
pen:text
Ash
Birch

SELECT y FROM author a(x, y) GROUP BY x ORDER BY 1
----
y:text
Ash
Birch
Cedar

SELECT pages FROM book GROUP BY no, author ORDER BY 1
----
pages:integer
80
100
250

SELECT pen, no, sum(pages) FROM author JOIN book ON author = id GROUP BY id, ROLLUP (no) ORDER BY 1, 2
----
pen:text | no:integer | sum:bigint
Ash | 1 | 100
Ash | 2 | 250
Ash | NULL | 350
Birch | 1 | 80
Birch | NULL | 80

SELECT id, pen, fee FROM author GROUP BY id, ROLLUP (pen) ORDER BY 1, 2
----
id:integer | pen:text | fee:numeric
1 | Ash | 1.50
1 | NULL | 1.50
2 | Birch | NULL
2 | NULL | NULL
3 | Cedar | 7.00
3 | NULL | 7.00

-- Nothing else does: a part of the key, a key that some set lacks, a unique column, or another table's key.
SELECT pages FROM book GROUP BY author
----
error 42803

SELECT pen FROM author GROUP BY ROLLUP (id)
----
error 42803

SELECT id FROM author GROUP BY pen
----
error 42803

SELECT b.pen FROM author a JOIN author b USING (id) GROUP BY a.id
----
error 42803

SELECT pen FROM (SELECT * FROM author) s GROUP BY id
----
error 42803

SELECT pen FROM author GROUP BY id + 0
----
error 42803

SELECT grouping(pen) FROM author GROUP BY id
----
error 42803

-- A view that relies on the key keeps it from being dropped.
CREATE VIEW pens AS SELECT id, pen FROM author GROUP BY id
----
done CREATE

CREATE VIEW longest AS SELECT author, no, max(pages) FROM book GROUP BY author, no
----
done CREATE

ALTER TABLE author RENAME id TO number
----
done ALTER

SELECT * FROM pens ORDER BY 1
----
id:integer | pen:text
1 | Ash
2 | Birch
3 | Cedar

ALTER TABLE author DROP CONSTRAINT author_pkey
----
error 2BP01

ALTER TABLE book DROP CONSTRAINT book_pkey
----
done ALTER

CREATE TABLE shelf (id int PRIMARY KEY, label text) PARTITION BY RANGE (id)
----
done CREATE

CREATE TABLE shelf_low PARTITION OF shelf FOR VALUES FROM (0) TO (5)
----
done CREATE

CREATE TABLE shelf_rest PARTITION OF shelf DEFAULT
----
done CREATE

INSERT INTO shelf VALUES (1, 'near'), (8, 'far')
----
done INSERT 2

SELECT label, count(*) FROM shelf GROUP BY id ORDER BY id
----
label:text | count:bigint
near | 1
far | 1

DROP TABLE author, book, shelf CASCADE
----
done DROP
