CREATE TABLE noted (id int PRIMARY KEY, body text, n int CONSTRAINT positive CHECK (n > 0))
----
done CREATE

CREATE INDEX noted_body ON noted (body)
----
done CREATE

CREATE VIEW noted_ids AS SELECT id FROM noted
----
done CREATE

COMMENT ON TABLE noted IS 'first'
----
done COMMENT

COMMENT ON TABLE noted IS 'it''s "é", {a\b}'
----
done COMMENT

COMMENT ON COLUMN noted.body IS 'the text'
----
done COMMENT

COMMENT ON COLUMN noted.n IS 'NULL'
----
done COMMENT

COMMENT ON INDEX noted_body IS 'an index'
----
done COMMENT

COMMENT ON CONSTRAINT positive ON noted IS 'a check'
----
done COMMENT

COMMENT ON CONSTRAINT noted_pkey ON noted IS 'a key'
----
done COMMENT

COMMENT ON VIEW noted_ids IS 'a view'
----
done COMMENT

COMMENT ON COLUMN noted_ids.id IS 'of a view'
----
done COMMENT

SELECT relname::text, obj_description(oid, 'pg_class') AS a, obj_description(oid) AS b, obj_description(oid, 'pg_namespace') AS c FROM pg_class WHERE relname LIKE 'noted%' ORDER BY 1
----
relname:text | a:text | b:text | c:text
noted | it's "é", {a\b} | it's "é", {a\b} | NULL
noted_body | an index | an index | NULL
noted_ids | a view | a view | NULL
noted_pkey | NULL | NULL | NULL

SELECT n, col_description('noted'::regclass, n) FROM (VALUES (-1), (0), (1), (2), (3), (65538)) v (n) ORDER BY n
----
n:integer | col_description:text
-1 | NULL
0 | it's "é", {a\b}
1 | NULL
2 | the text
3 | "NULL"
65538 | NULL

SELECT conname::text, obj_description(oid, 'pg_constraint') FROM pg_constraint WHERE conrelid = 'noted'::regclass ORDER BY 1
----
conname:text | obj_description:text
noted_pkey | a key
positive | a check

SELECT objsubid, description FROM pg_description WHERE classoid = 'pg_class'::regclass AND objoid = 'noted_ids'::regclass ORDER BY 1
----
objsubid:integer | description:text
0 | a view
1 | of a view

COMMENT ON TABLE noted_ids IS 'x'
----
error 42809

COMMENT ON VIEW noted IS 'x'
----
error 42809

COMMENT ON INDEX noted IS 'x'
----
error 42809

COMMENT ON TABLE noted_body IS 'x'
----
error 42809

COMMENT ON TABLE absent IS 'x'
----
error 42P01

COMMENT ON COLUMN noted IS 'x'
----
error 42601

COMMENT ON COLUMN noted.absent IS 'x'
----
error 42703

COMMENT ON CONSTRAINT noted_body ON noted IS 'x'
----
error 42704

COMMENT ON SCHEMA absent IS 'x'
----
error 3F000

COMMENT ON ROLE absent IS 'x'
----
error 42704

COMMENT ON SERVER absent IS 'x'
----
error 42704

COMMENT ON PUBLICATION absent IS 'x'
----
error 42704

COMMENT ON DATABASE absent IS 'x'
----
done COMMENT

ALTER TABLE noted RENAME COLUMN body TO words
----
done ALTER

COMMENT ON COLUMN noted.n IS ''
----
done COMMENT

COMMENT ON TABLE noted IS NULL
----
done COMMENT

DROP INDEX noted_body
----
done DROP

CREATE INDEX noted_body ON noted (words)
----
done CREATE

ALTER TABLE noted DROP CONSTRAINT positive, ADD CONSTRAINT positive CHECK (n > 1)
----
done ALTER

SELECT description FROM pg_description WHERE objoid IN (SELECT oid FROM pg_class WHERE relname LIKE 'noted%' UNION ALL SELECT oid FROM pg_constraint WHERE conrelid = 'noted'::regclass) ORDER BY 1
----
description:text
a key
a view
of a view
the text

DROP TABLE noted CASCADE
----
done DROP

SELECT count(*) FROM pg_description WHERE description IN ('a key', 'a view', 'the text')
----
count:bigint
0
