CREATE TABLE words (id INT PRIMARY KEY, plain TEXT, de TEXT COLLATE "de-x-icu", sv VARCHAR(20) COLLATE "sv-SE-x-icu", tr CHAR(8) COLLATE "tr-x-icu", tags TEXT[] COLLATE "en-US-x-icu")
----
done CREATE

INSERT INTO words SELECT n, w, w, w, w, ARRAY[w, 'b'] FROM unnest(ARRAY['Zebra', 'äpfel', 'apfel', 'Apfel', 'zoo', 'Öl', 'ıslak', 'Irmak', 'iğne', 'İzmir', '', NULL, '_a', '10', '9', 'a b', E'a\u0308pfel', 'Straße']) WITH ORDINALITY u(w, n)
----
done INSERT 18

SELECT de FROM words ORDER BY de
----
de:text
""
_a
10
9
a b
apfel
Apfel
äpfel
äpfel
iğne
Irmak
İzmir
ıslak
Öl
Straße
Zebra
zoo
NULL

SELECT id FROM words ORDER BY sv DESC NULLS LAST LIMIT 5 OFFSET 1
----
id:integer
2
17
5
1
18

SELECT tr FROM words ORDER BY 1
----
tr:char
"        "
"_a      "
"10      "
"9       "
"a b     "
"apfel   "
"Apfel   "
"äpfel  "
"äpfel   "
"Irmak   "
"ıslak   "
"iğne    "
"İzmir   "
"Öl      "
"Straße  "
"Zebra   "
"zoo     "
NULL

SELECT id FROM words ORDER BY tags
----
id:integer
11
13
14
15
16
3
4
17
2
9
8
10
7
6
18
1
5
12

SELECT de FROM words ORDER BY de COLLATE "C" LIMIT 8
----
de:text
""
10
9
Apfel
Irmak
Straße
Zebra
_a

SELECT plain FROM words ORDER BY plain COLLATE "und-x-icu" LIMIT 8
----
plain:text
""
_a
10
9
a b
apfel
Apfel
äpfel

SELECT de || '' AS a FROM words ORDER BY (de COLLATE "C") || '' DESC LIMIT 4
----
a:text
NULL
ıslak
İzmir
äpfel

SELECT id FROM words WHERE de > 'b' AND sv BETWEEN 'z' AND 'ä' ORDER BY 1
----
id:integer
1
5

SELECT id FROM words WHERE plain < de OR (de, id) >= ('zebra', 0) OR de < ALL (ARRAY['A', 'B']) ORDER BY 1
----
id:integer
1
5
11
13
14
15

SELECT id FROM words WHERE de >= ALL (SELECT plain FROM words WHERE plain IS NOT NULL)
----
id:integer
5

SELECT min(de), max(de), max(sv), max(tr), max(de COLLATE "C"), max(tags), min(plain) FILTER (WHERE id < 5), min(de) FILTER (WHERE id < 5) FROM words
----
min:text | max:text | max:text | max:char | max:text | max:text[] | min:text | min:text
"" | zoo | Öl | "zoo     " | ıslak | {NULL,b} | Apfel | apfel

SELECT id % 3 AS g, max(sv) FROM words GROUP BY ROLLUP (1) ORDER BY max(sv), 1
----
g:integer | max:text
1 | Zebra
2 | äpfel
0 | Öl
NULL | Öl

SELECT greatest(de, 'B', NULL), least(sv, 'Zz') FROM words WHERE id < 7 ORDER BY id
----
greatest:text | least:varchar
Zebra | Zebra
B | Zz
B | apfel
B | Apfel
zoo | zoo
Öl | Zz

SELECT string_agg(de, ',' ORDER BY de DESC), array_agg(DISTINCT sv), string_agg(DISTINCT de, ',' ORDER BY de), count(DISTINCT de) FROM words
----
string_agg:text | array_agg:varchar[] | string_agg:text | count:bigint
zoo,Zebra,Straße,Öl,ıslak,İzmir,Irmak,iğne,äpfel,äpfel,Apfel,apfel,a b,9,10,_a, | {"",_a,10,9,"a b",apfel,Apfel,iğne,Irmak,İzmir,ıslak,Straße,Zebra,zoo,äpfel,äpfel,Öl,NULL} | ,_a,10,9,a b,apfel,Apfel,äpfel,äpfel,iğne,Irmak,İzmir,ıslak,Öl,Straße,Zebra,zoo | 17

SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY de), percentile_disc(ARRAY[0.2, 1]) WITHIN GROUP (ORDER BY sv DESC), mode() WITHIN GROUP (ORDER BY de DESC) FROM words
----
percentile_disc:text | percentile_disc:varchar[] | mode:text
äpfel | {zoo,""} | zoo

SELECT id, rank() OVER (ORDER BY sv), max(de) OVER (ORDER BY id ROWS 1 PRECEDING) FROM words ORDER BY id
----
id:integer | rank:bigint | max:text
1 | 13 | Zebra
2 | 16 | Zebra
3 | 6 | äpfel
4 | 7 | Apfel
5 | 14 | zoo
6 | 17 | zoo
7 | 11 | Öl
8 | 9 | ıslak
9 | 8 | Irmak
10 | 10 | İzmir
11 | 1 | İzmir
12 | 18 | ""
13 | 2 | _a
14 | 3 | 10
15 | 4 | 9
16 | 5 | a b
17 | 15 | äpfel
18 | 12 | Straße

SELECT DISTINCT ON (id % 2) de FROM words ORDER BY id % 2, de DESC NULLS LAST
----
de:text
Straße
zoo

SELECT de FROM words UNION SELECT 'B' ORDER BY 1 LIMIT 12
----
de:text
""
_a
10
9
a b
apfel
Apfel
äpfel
äpfel
B
iğne
Irmak

SELECT de FROM words UNION SELECT sv FROM words
----
error 42P21

SELECT de COLLATE "C" FROM words UNION SELECT sv FROM words ORDER BY 1 LIMIT 6
----
de:text
""
10
9
Apfel
Irmak
Straße

SELECT id FROM words WHERE de < sv
----
error 42P22

SELECT id FROM words WHERE de < sv COLLATE "C"
----
id:integer

SELECT de || sv FROM words WHERE id = 1
----
?column?:text
ZebraZebra

SELECT id FROM words ORDER BY de || sv
----
error 42P21

SELECT upper(de || sv) FROM words
----
error 42P22

SELECT de COLLATE "C" < sv COLLATE "de-x-icu" FROM words
----
error 42P21

SELECT COLLATION FOR (de) AS a, COLLATION FOR (plain) AS b, COLLATION FOR (de || sv) AS c, COLLATION FOR (de || plain COLLATE "POSIX") AS d, COLLATION FOR ('a') AS e, COLLATION FOR (tags[1]) AS f, COLLATION FOR (CASE WHEN id = 1 THEN sv ELSE 'a' END) AS g, COLLATION FOR (de COLLATE "default") AS h FROM words WHERE id = 1
----
a:text | b:text | c:text | d:text | e:text | f:text | g:text | h:text
"\"de-x-icu\"" | "\"default\"" | NULL | "\"POSIX\"" | NULL | "\"en-US-x-icu\"" | "\"sv-SE-x-icu\"" | "\"default\""

SELECT COLLATION FOR (1)
----
error 42804

SELECT 1 COLLATE "de-x-icu"
----
error 42804

SELECT 'a' COLLATE nothing
----
error 42704

SELECT upper(tr), lower(tr), initcap(tr), upper(de), lower(de), tr ILIKE 'i%', de ILIKE ANY (ARRAY['i%']) FROM words ORDER BY id
----
upper:text | lower:text | initcap:text | upper:text | lower:text | ?column?:boolean | ?column?:boolean
ZEBRA | zebra | Zebra | ZEBRA | zebra | f | f
ÄPFEL | äpfel | Äpfel | ÄPFEL | äpfel | f | f
APFEL | apfel | Apfel | APFEL | apfel | f | f
APFEL | apfel | Apfel | APFEL | apfel | f | f
ZOO | zoo | Zoo | ZOO | zoo | f | f
ÖL | öl | Öl | ÖL | öl | f | f
ISLAK | ıslak | Islak | ISLAK | ıslak | f | f
IRMAK | ırmak | Irmak | IRMAK | irmak | f | t
İĞNE | iğne | İğne | IĞNE | iğne | t | t
İZMİR | izmir | İzmir | İZMIR | i̇zmir | t | t
"" | "" | "" | "" | "" | f | f
NULL | NULL | NULL | NULL | NULL | NULL | NULL
_A | _a | _A | _A | _a | f | f
10 | 10 | 10 | 10 | 10 | f | f
9 | 9 | 9 | 9 | 9 | f | f
A B | a b | A B | A B | a b | f | f
ÄPFEL | äpfel | Äpfel | ÄPFEL | äpfel | f | f
STRASSE | straße | Straße | STRASSE | straße | f | f

SELECT lower(w), upper(w), initcap(w) FROM unnest(ARRAY['ΟΔΟΣ ΣΑΣ.', 'ﬁn ßa ǆ ŉ', 'don''t a.b a_b a-b 1st 1.5x _a', 'ᾳ ΐ'] COLLATE "und-x-icu") w
----
lower:text | upper:text | initcap:text
οδος σας. | ΟΔΟΣ ΣΑΣ. | Οδος Σας.
ﬁn ßa ǆ ŉ | FIN SSA Ǆ ʼN | Fin Ssa ǅ ʼN
don't a.b a_b a-b 1st 1.5x _a | DON'T A.B A_B A-B 1ST 1.5X _A | Don't A.b A_b A-B 1st 1.5x _A
ᾳ ΐ | ΑΙ Ϊ́ | ᾼ Ϊ́

SELECT initcap('ijs' COLLATE "nl-x-icu")
----
initcap:text
IJs

CREATE DOMAIN swedish AS TEXT COLLATE "sv-x-icu" CHECK (VALUE < 'ö')
----
done CREATE

SELECT 'ä'::swedish > 'z', 'Z'::swedish > 'a'
----
?column?:boolean | ?column?:boolean
t | t

CREATE COLLATION german (provider = icu, locale = 'de-DE')
----
done CREATE

CREATE COLLATION german FROM "C"
----
error 42710

CREATE COLLATION bytewise FROM "C"
----
done CREATE

CREATE TABLE named (a TEXT COLLATE german CHECK (a < 'Y'), b swedish, c swedish COLLATE bytewise)
----
done CREATE

INSERT INTO named VALUES ('ä', 'ä', 'ä'), ('B', 'B', 'B'), ('a', 'a', 'a')
----
done INSERT 3

INSERT INTO named (a) VALUES ('z')
----
error 23514

CREATE VIEW named_view AS SELECT c COLLATE german AS c FROM named
----
done CREATE

ALTER COLLATION german RENAME TO deutsch
----
done ALTER

SELECT array_agg(a ORDER BY a) AS a, array_agg(b ORDER BY b)::text AS b, array_agg(c ORDER BY c)::text AS c, (SELECT max(c) FROM named_view), COLLATION FOR (min(a)) FROM named
----
a:text[] | b:text | c:text | max:text | pg_collation_for:text
{a,ä,B} | {a,B,ä} | {B,a,ä} | B | deutsch

SELECT attname::text, collname::text, collprovider::text, colliculocale FROM pg_attribute JOIN pg_collation c ON c.oid = attcollation WHERE attrelid = 'named'::regclass ORDER BY 1
----
attname:text | collname:text | collprovider:text | colliculocale:text
a | deutsch | i | de-DE
b | sv-x-icu | i | sv
c | bytewise | c | NULL

DROP COLLATION deutsch
----
error 2BP01

CREATE TABLE copied AS SELECT lower(sv) AS sv, de COLLATE "C" AS de FROM words
----
done SELECT 18

SELECT max(sv) AS sv, max(de) AS de FROM copied
----
sv:text | de:text
öl | ıslak

CREATE TABLE mixed AS SELECT de || sv AS both FROM words
----
error 42P22

CREATE FUNCTION precedes(a TEXT, b TEXT) RETURNS BOOLEAN LANGUAGE sql AS 'SELECT a < b'
----
done CREATE

CREATE FUNCTION first_word() RETURNS TEXT LANGUAGE sql AS 'SELECT min(de) FROM words WHERE de > ''9'''
----
done CREATE

SELECT precedes('a' COLLATE "de-x-icu", 'B') AS a, precedes(de, 'B' COLLATE "C") AS b, precedes(de, 'B') AS c, first_word() < 'B' AS d FROM words WHERE id = 3
----
a:boolean | b:boolean | c:boolean | d:boolean
t | f | t | f

DROP FUNCTION precedes, first_word
----
done DROP

DROP VIEW named_view
----
done DROP

DROP TABLE words, named, copied
----
done DROP

DROP COLLATION deutsch, bytewise
----
done DROP

DROP DOMAIN swedish
----
done DROP
