CREATE TYPE mood AS ENUM ('sad', 'ok', 'it''s "fine", é', 'happy')
----
done CREATE

CREATE TYPE size AS ENUM ('small', 'large')
----
done CREATE

CREATE TYPE void_of_labels AS ENUM ()
----
done CREATE

CREATE TYPE mood AS ENUM ('again')
----
error 42710

CREATE TYPE twice AS ENUM ('a', 'a')
----
error 23505

CREATE TYPE orders AS ENUM ('a')
----
error 42710

CREATE TABLE mood (a int)
----
error 42710

CREATE TABLE days (mood mood PRIMARY KEY, worst mood DEFAULT 'sad' CHECK (worst <> 'happy'), seen mood[] DEFAULT '{sad,ok}', n int)
----
done CREATE

INSERT INTO days (mood, n) VALUES ('happy', 1), ('sad', 2)
----
done INSERT 2

INSERT INTO days VALUES ('ok', 'ok', NULL, 3), ('it''s "fine", é', NULL, ARRAY['it''s "fine", é', NULL]::mood[], 4)
----
done INSERT 2

SELECT * FROM days ORDER BY mood
----
mood:mood | worst:mood | seen:mood[] | n:integer
sad | sad | {sad,ok} | 2
ok | ok | NULL | 3
it's "fine", é | NULL | {"it's \"fine\", é",NULL} | 4
happy | sad | {sad,ok} | 1

INSERT INTO days (mood) VALUES ('sad')
----
error 23505

INSERT INTO days (mood) VALUES ('Sad')
----
error 22P02

INSERT INTO days (mood) VALUES ('sad'::text)
----
error 42804

INSERT INTO days (mood, n) VALUES ('sad', 20) ON CONFLICT (mood) DO UPDATE SET n = excluded.n RETURNING mood, n
----
mood:mood | n:integer
sad | 20

UPDATE days SET worst = 'happy'
----
error 23514

SELECT min(mood), max(mood), max(worst), count(DISTINCT worst), array_agg(mood ORDER BY mood DESC), max(seen) FROM days
----
min:mood | max:mood | max:mood | count:bigint | array_agg:mood[] | max:mood[]
sad | happy | ok | 2 | {happy,"it's \"fine\", é",ok,sad} | {"it's \"fine\", é",NULL}

SELECT n FROM days WHERE mood > $1 AND mood IN ('happy', 'ok') ORDER BY n
---- ["sad"]
n:integer
1
3

SELECT n FROM days WHERE mood = ANY ($1) ORDER BY n
---- ["{ok,happy}"]
n:integer
1
3

SELECT n FROM days WHERE mood BETWEEN 'ok' AND 'happy' AND mood::text LIKE '%p%'
----
n:integer
1

SELECT a.mood, b.n FROM days a JOIN days b ON a.mood = b.worst ORDER BY 1, 2
----
mood:mood | n:integer
sad | 1
sad | 20
ok | 3

SELECT worst, count(*) FROM days GROUP BY ROLLUP (worst) ORDER BY 1, 2
----
worst:mood | count:bigint
sad | 2
ok | 1
NULL | 1
NULL | 4

SELECT greatest(mood, 'ok'), coalesce(worst, 'happy'), nullif(mood, 'ok'), mood || '!' AS said, to_json(mood), seen @> '{ok}' AS has FROM days ORDER BY n
----
greatest:mood | coalesce:mood | nullif:mood | said:text | to_json:json | has:boolean
happy | sad | happy | happy! | "\"happy\"" | t
ok | ok | NULL | ok! | "\"ok\"" | NULL
it's "fine", é | happy | it's "fine", é | it's "fine", é! | "\"it's \\\"fine\\\", é\"" | f
ok | sad | sad | sad! | "\"sad\"" | t

SELECT mood FROM days EXCEPT SELECT worst FROM days UNION SELECT 'ok' ORDER BY 1
----
mood:mood
ok
it's "fine", é
happy

SELECT mode() WITHIN GROUP (ORDER BY worst), percentile_disc(0.5) WITHIN GROUP (ORDER BY mood) FROM days
----
mode:mood | percentile_disc:mood
sad | ok

SELECT (enum_range(NULL::mood))[1 + tier % 4] AS mood, count(*) FROM customers GROUP BY 1 ORDER BY 1
----
mood:mood | count:bigint
ok | 18
it's "fine", é | 9
happy | 6
NULL | 7

SELECT mood = 'sad'::text FROM days
----
error 42883

SELECT 'small'::size = 'sad'::mood
----
error 42883

SELECT 'small'::size::mood
----
error 42846

SELECT 1::mood
----
error 42846

SELECT 'sad'::mood(3)
----
error 42601

SELECT enum_first(NULL::mood), enum_last(mood), enum_range(mood, NULL), enum_range(worst, mood) AS between FROM days ORDER BY n
----
enum_first:mood | enum_last:mood | enum_range:mood[] | between:mood[]
sad | happy | {happy} | {sad,ok,"it's \"fine\", é",happy}
sad | happy | {ok,"it's \"fine\", é",happy} | {ok}
sad | happy | {"it's \"fine\", é",happy} | {sad,ok,"it's \"fine\", é"}
sad | happy | {sad,ok,"it's \"fine\", é",happy} | {sad}

SELECT enum_range(NULL::void_of_labels)
----
enum_range:void_of_labels[]
{}

SELECT enum_first(NULL::void_of_labels)
----
error 55000

SELECT enum_range(1)
----
error 42883

CREATE VIEW gloomy AS SELECT mood, 'sad'::mood AS least, 'sad'::text AS word FROM days WHERE mood IN ('sad', 'ok') OR worst = ANY ('{sad}')
----
done CREATE

CREATE TABLE diary (mood mood, n int) PARTITION BY LIST (mood)
----
done CREATE

CREATE TABLE diary_low PARTITION OF diary FOR VALUES IN ('sad', 'ok')
----
done CREATE

CREATE TABLE diary_rest PARTITION OF diary DEFAULT
----
done CREATE

INSERT INTO diary SELECT mood, n FROM days
----
done INSERT 4

ALTER TABLE days ADD later mood DEFAULT 'sad', ADD all_later mood[] DEFAULT '{ok,sad}'
----
done ALTER

ALTER TYPE mood ADD VALUE 'awful' BEFORE 'sad'
----
done ALTER

ALTER TYPE mood ADD VALUE 'meh' AFTER 'sad'
----
done ALTER

ALTER TYPE mood ADD VALUE 'elated'
----
done ALTER

ALTER TYPE mood ADD VALUE IF NOT EXISTS 'meh'
----
done ALTER

ALTER TYPE mood ADD VALUE 'meh'
----
error 42710

ALTER TYPE mood ADD VALUE 'x' AFTER 'missing'
----
error 22023

INSERT INTO days (mood, n) VALUES ('meh', 5), ('awful', 6), ('elated', 7)
----
done INSERT 3

-- Rows, defaults, checks, views and bounds follow a label that is renamed, even if another then takes its name.
ALTER TYPE mood RENAME VALUE 'sad' TO 'blue'
----
done ALTER

ALTER TYPE mood RENAME VALUE 'happy' TO 'sad'
----
done ALTER

ALTER TYPE mood RENAME VALUE 'ok' TO 'blue'
----
error 42710

ALTER TYPE mood RENAME TO temper
----
done ALTER

ALTER TYPE temper ADD VALUE 'calm' AFTER 'ok'
----
done ALTER

INSERT INTO days (mood, n) VALUES ('calm', 8)
----
done INSERT 1

SELECT * FROM days ORDER BY mood
----
mood:temper | worst:temper | seen:temper[] | n:integer | later:temper | all_later:temper[]
awful | blue | {blue,ok} | 6 | blue | {ok,blue}
blue | blue | {blue,ok} | 20 | blue | {ok,blue}
meh | blue | {blue,ok} | 5 | blue | {ok,blue}
ok | ok | NULL | 3 | blue | {ok,blue}
calm | blue | {blue,ok} | 8 | blue | {ok,blue}
it's "fine", é | NULL | {"it's \"fine\", é",NULL} | 4 | blue | {ok,blue}
sad | blue | {blue,ok} | 1 | blue | {ok,blue}
elated | blue | {blue,ok} | 7 | blue | {ok,blue}

UPDATE days SET worst = 'sad'
----
error 23514

SELECT * FROM gloomy ORDER BY mood
----
mood:temper | least:temper | word:text
awful | blue | sad
blue | blue | sad
meh | blue | sad
ok | blue | sad
calm | blue | sad
sad | blue | sad
elated | blue | sad

INSERT INTO diary VALUES ('blue', 10), ('sad', 11)
----
done INSERT 2

SELECT * FROM diary_low ORDER BY n
----
mood:temper | n:integer
ok | 3
blue | 10
blue | 20

SELECT n FROM diary WHERE mood > 'ok' ORDER BY n
----
n:integer
1
4
11

SELECT enumlabel::text, enumsortorder FROM pg_enum WHERE enumtypid = 'temper'::regtype ORDER BY 2
----
enumlabel:text | enumsortorder:real
awful | 0
blue | 1
meh | 1.5
ok | 2
calm | 2.5
it's "fine", é | 3
sad | 4
elated | 5

COMMENT ON TYPE temper IS 'how it went'
----
done COMMENT

SELECT typname::text, typtype::text, typcategory::text, typlen, format_type(oid, NULL), obj_description(oid, 'pg_type') FROM pg_type WHERE oid IN ('temper'::regtype, 'temper[]'::regtype) ORDER BY 1
----
typname:text | typtype:text | typcategory:text | typlen:smallint | format_type:text | obj_description:text
_temper | b | A | -1 | temper[] | NULL
temper | e | E | 4 | temper | how it went

SELECT column_name::text, data_type::text, udt_schema = table_schema AS beside, udt_name::text FROM information_schema.columns WHERE table_schema = current_schema AND table_name = 'days' AND column_name <> 'n' ORDER BY ordinal_position
----
column_name:text | data_type:text | beside:boolean | udt_name:text
mood | USER-DEFINED | t | temper
worst | USER-DEFINED | t | temper
seen | ARRAY | t | _temper
later | USER-DEFINED | t | temper
all_later | ARRAY | t | _temper

SELECT pg_typeof(mood)::text, pg_typeof(seen)::text AS arrays FROM days WHERE n = 1
----
pg_typeof:text | arrays:text
temper | temper[]

DROP TYPE temper
----
error 2BP01

DROP TABLE days, diary CASCADE
----
done DROP

CREATE VIEW named AS SELECT 'small'::size::text
----
done CREATE

DROP TYPE size
----
error 2BP01

DROP TYPE size, void_of_labels CASCADE
----
done DROP

TABLE named
----
error 42P01

DROP TYPE temper
----
done DROP

DROP TYPE IF EXISTS size
----
done DROP

DROP TYPE size
----
error 42704
