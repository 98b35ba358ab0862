CREATE TABLE person (id INT, name TEXT CHECK (name <> upper(name)), code VARCHAR(8) COLLATE "C" CHECK (code <> 'É' OR code = lower(code)))
----
done CREATE

INSERT INTO person VALUES (1, 'Élodie', 'É'), (2, 'élodie', 'é'), (3, 'Ægir ÖZ', 'Ab'), (4, 'Жанна', 'Ж'), (5, 'zoe', NULL)
----
done INSERT 5

-- A check knows Unicode's case.
INSERT INTO person VALUES (6, 'ÉZ', 'x')
----
error 23514

INSERT INTO person VALUES (6, 'é', 'x')
----
done INSERT 1

SELECT id FROM person WHERE name ILIKE 'ÉLODIE' OR name ~* '^ж\w+$' ORDER BY id
----
id:integer
1
2
4

-- Order stays by code point.
SELECT lower(name), count(*), min(initcap(name)) FROM person GROUP BY 1 ORDER BY 1
----
lower:text | count:bigint | min:text
zoe | 1 | Zoe
ægir öz | 1 | Ægir Öz
é | 1 | É
élodie | 2 | Élodie
жанна | 1 | Жанна

-- A column's collation.
SELECT id, lower(code), upper(code || name), code ILIKE 'é', code ~ '\w', lower(code COLLATE "default") FROM person ORDER BY id
----
id:integer | lower:text | upper:text | ?column?:boolean | ?column?:boolean | lower:text
1 | É | ÉÉLODIE | f | f | é
2 | é | ééLODIE | t | f | é
3 | ab | ABÆGIR ÖZ | f | t | ab
4 | Ж | ЖЖанна | f | f | ж
5 | NULL | NULL | NULL | NULL | NULL
6 | x | Xé | f | t | x

CREATE VIEW labels AS SELECT id, code || '!' AS label, name COLLATE "C" AS plain, name FROM person
----
done CREATE

SELECT lower(label), lower(plain), lower(name) FROM labels WHERE plain COLLATE "C" >= 'a' ORDER BY id
----
lower:text | lower:text | lower:text
É! | Élodie | élodie
é! | élodie | élodie
ab! | Ægir Öz | ægir öz
Ж! | Жанна | жанна
NULL | zoe | zoe
x! | é | é

CREATE TABLE copied AS SELECT * FROM labels
----
done SELECT 6

SELECT lower(label), lower(plain), lower(name) FROM copied ORDER BY id
----
lower:text | lower:text | lower:text
É! | Élodie | élodie
é! | élodie | élodie
ab! | Ægir Öz | ægir öz
Ж! | Жанна | жанна
NULL | zoe | zoe
x! | é | é

SELECT column_name::text, collation_name::text FROM information_schema.columns WHERE table_name = 'copied' ORDER BY 1
----
column_name:text | collation_name:text
id | NULL
label | C
name | NULL
plain | C

DROP VIEW labels
----
done DROP

DROP TABLE person, copied
----
done DROP
