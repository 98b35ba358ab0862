-- A table with no columns has rows all the same.
CREATE TABLE bare ()
----
done CREATE

SELECT EXISTS (SELECT FROM bare)
----
exists:boolean
f

INSERT INTO bare DEFAULT VALUES
----
done INSERT 1

SELECT EXISTS (SELECT FROM bare), (SELECT count(*) FROM bare a, bare b)
----
exists:boolean | count:bigint
t | 1

CREATE TABLE labels (id int, label name, bytes bytea)
----
done CREATE

INSERT INTO labels VALUES (1, repeat('n', 70), '\x00ff'), (2, 'short', NULL), (3, 'x', '\x01')
----
done INSERT 3

-- A constant beside a name is cut as the name was.
SELECT id FROM labels WHERE label = 'nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn'
----
id:integer
1

SELECT string_agg(bytes, '\x2c00' ORDER BY id), string_agg(bytes, NULL ORDER BY id DESC), string_agg(bytes, '') FILTER (WHERE id = 2) FROM labels
----
string_agg:bytea | string_agg:bytea | string_agg:bytea
\x00ff2c0001 | \x0100ff | NULL

UPDATE labels SET (id, label) = ROW(v.*) FROM (VALUES (20, 'long')) v(n, t) WHERE id = 2 RETURNING id, label::text
----
id:integer | label:text
20 | long

WITH RECURSIVE r AS (SELECT 'labels'::regclass AS id UNION ALL SELECT inhrelid FROM pg_inherits, r WHERE inhparent = id) SELECT id::text FROM r
----
id:text
labels

SELECT v.* FROM (SELECT 1 AS a, 'x' AS b) s, LATERAL (VALUES (s.*, 0), (2, 'y', 3)) v ORDER BY 1
----
column1:integer | column2:text | column3:integer
1 | x | 0
2 | y | 3

DROP TABLE bare, labels
----
done DROP
