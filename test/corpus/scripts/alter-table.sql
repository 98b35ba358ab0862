CREATE TABLE shape (id INT, size INT CHECK (size < 100))
----
done CREATE

INSERT INTO shape VALUES (1, 10), (2, 10), (3, NULL)
----
done INSERT 3

ALTER TABLE shape ADD colour TEXT DEFAULT 'red', ADD COLUMN IF NOT EXISTS id INT, ADD sides INT
----
done ALTER

ALTER TABLE shape ALTER colour SET DEFAULT upper('blue'), ALTER sides SET DEFAULT (1 + 2) * 2
----
done ALTER

INSERT INTO shape (id) VALUES (4)
----
done INSERT 1

ALTER TABLE shape RENAME size TO area
----
done ALTER

UPDATE shape SET area = 100
----
error 23514

ALTER TABLE shape ALTER area SET NOT NULL
----
error 23502

ALTER TABLE shape ADD UNIQUE (area)
----
error 23505

CREATE UNIQUE INDEX ON shape (area)
----
error 23505

ALTER TABLE shape ADD CHECK (id > 1)
----
error 23514

ALTER TABLE shape ADD weight INT NOT NULL
----
error 23502

ALTER TABLE shape ADD PRIMARY KEY (id), DROP area, ALTER colour DROP DEFAULT
----
done ALTER

INSERT INTO shape VALUES (4)
----
error 23505

INSERT INTO shape VALUES (NULL)
----
error 23502

ALTER TABLE shape DROP CONSTRAINT shape_pkey, ADD area INT
----
done ALTER

INSERT INTO shape VALUES (4)
----
done INSERT 1

CREATE INDEX by_colour ON shape (colour)
----
done CREATE

SELECT * FROM shape WHERE colour = 'red'
---- unordered
id:integer | colour:text | sides:integer | area:integer
1 | red | NULL | NULL
2 | red | NULL | NULL
3 | red | NULL | NULL

DROP INDEX by_colour
----
done DROP

BEGIN
----
done BEGIN

ALTER TABLE shape RENAME TO figure
----
done ALTER

DELETE FROM figure WHERE id = 1
----
done DELETE 1

SAVEPOINT before
----
done SAVEPOINT

ALTER TABLE figure DROP colour
----
done ALTER

SELECT colour FROM figure
----
error 42703

SELECT 1
----
error 25P02

ROLLBACK TO before
----
done ROLLBACK

RELEASE before
----
done RELEASE

COMMIT
----
done COMMIT

SELECT * FROM figure ORDER BY id, colour
----
id:integer | colour:text | sides:integer | area:integer
2 | red | NULL | NULL
3 | red | NULL | NULL
4 | BLUE | 6 | NULL
4 | NULL | 6 | NULL

ALTER TABLE figure DROP missing
----
error 42703

ALTER TABLE figure ADD id INT
----
error 42701

ALTER TABLE IF EXISTS shape ADD id INT
----
done ALTER

DROP TABLE figure
----
done DROP

-- Whatever the order in which changes are written, drops come first, then columns, then keys, and then the rest.
CREATE TABLE passes (id int, x int, y int CONSTRAINT given NOT NULL CONSTRAINT three DEFAULT 3)
----
done CREATE

ALTER TABLE passes ALTER x SET DEFAULT 1, ALTER x DROP DEFAULT, ALTER x SET NOT NULL, ALTER x DROP NOT NULL, ADD z int, DROP IF EXISTS z
----
done ALTER

ALTER TABLE passes ADD CONSTRAINT large CHECK (w > 0), ADD w int, ADD FOREIGN KEY (x) REFERENCES passes (id), ADD PRIMARY KEY (id)
----
done ALTER

ALTER TABLE passes ADD CONSTRAINT large CHECK (w > 1), DROP CONSTRAINT large
----
done ALTER

INSERT INTO passes (id, w) VALUES (1, 2) RETURNING *
----
id:integer | x:integer | y:integer | z:integer | w:integer
1 | 1 | 3 | NULL | 2

INSERT INTO passes (id, w) VALUES (2, 1)
----
error 23514

INSERT INTO passes (id, x) VALUES (2, NULL)
----
error 23502

ALTER TABLE passes ADD v int UNIQUE NOT ENFORCED
----
error 42601

ALTER TABLE passes ADD v int REFERENCES passes INITIALLY DEFERRED INITIALLY IMMEDIATE
----
error 42601

CREATE INDEX ON passes (greatest(x, y))
----
done CREATE

DROP INDEX passes_greatest_idx
----
done DROP

DROP TABLE passes
----
done DROP
