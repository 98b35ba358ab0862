CREATE TYPE tone AS ENUM ('low', 'high')
----
done CREATE

CREATE TYPE note AS (tone tone, beats int)
----
done CREATE

CREATE TABLE tunes (id int, at timestamptz)
----
done CREATE

INSERT INTO tunes VALUES (1, '2021-01-01 00:00Z'), (2, '2020-01-01 00:00Z'), (2, '2020-01-01 00:00Z'), (3, NULL)
----
done INSERT 4

-- Rows that were there before a column read its default, here an array of rows.
ALTER TABLE tunes ADD notes note[] DEFAULT '[0:1]={"(high,2)",NULL}'
----
done ALTER

ALTER TYPE tone RENAME VALUE 'high' TO 'very high'
----
done ALTER

SELECT id, notes::text, (notes[0]).beats FROM tunes ORDER BY id
----
id:integer | notes:text | beats:integer
1 | [0:1]={"(\"very high\",2)",NULL} | 2
2 | [0:1]={"(\"very high\",2)",NULL} | 2
2 | [0:1]={"(\"very high\",2)",NULL} | 2
3 | [0:1]={"(\"very high\",2)",NULL} | 2

-- DISTINCT compares and orders the values, and not their JSON.
SELECT json_agg(DISTINCT t)::text AS a, jsonb_agg(DISTINCT t)::text AS b FROM (SELECT id, at FROM tunes) t
----
a:text | b:text
"[{\"id\":1,\"at\":\"2021-01-01T00:00:00+00:00\"}, \n {\"id\":2,\"at\":\"2020-01-01T00:00:00+00:00\"}, \n {\"id\":3,\"at\":null}]" | [{"at": "2021-01-01T00:00:00+00:00", "id": 1}, {"at": "2020-01-01T00:00:00+00:00", "id": 2}, {"at": null, "id": 3}]

SELECT json_agg(DISTINCT at)::text AS a, jsonb_agg(DISTINCT at ORDER BY at DESC)::text AS b FROM tunes
----
a:text | b:text
["2020-01-01T00:00:00+00:00", "2021-01-01T00:00:00+00:00", null] | [null, "2021-01-01T00:00:00+00:00", "2020-01-01T00:00:00+00:00"]

SELECT id, json_agg(DISTINCT (id, at)) FILTER (WHERE id > 1)::text FROM tunes GROUP BY id ORDER BY id
----
id:integer | json_agg:text
1 | NULL
2 | [{"f1":2,"f2":"2020-01-01T00:00:00+00:00"}]
3 | [{"f1":3,"f2":null}]

DROP TABLE tunes
----
done DROP

DROP TYPE note
----
done DROP

DROP TYPE tone
----
done DROP
