CREATE EXTENSION hstore
----
done CREATE

CREATE TABLE places (id int, at point, words tsvector, page xml, outline polygon[], extra hstore)
----
done CREATE

INSERT INTO places VALUES (1, '(1,2)', $$'cat':2 'fat':1$$, '<a>b</a>', '{"((0,0),(1,1),(1,0))"}', '"a"=>"b"'), (2, NULL, NULL, NULL, NULL, NULL)
----
done INSERT 2

UPDATE places SET at = '(3,4.5)'::text::point WHERE at IS NULL
----
done UPDATE 1

CREATE TABLE copied AS SELECT * FROM places
----
done SELECT 2

SELECT id, at::text, words::text, page::text, outline::text, coalesce(extra, '')::text AS extra, to_json(at), pg_typeof(outline)::text FROM copied ORDER BY id
----
id:integer | at:text | words:text | page:text | outline:text | extra:text | to_json:json | pg_typeof:text
1 | (1,2) | 'cat':2 'fat':1 | <a>b</a> | {"((0,0),(1,1),(1,0))"} | "\"a\"=>\"b\"" | "\"(1,2)\"" | polygon[]
2 | (3,4.5) | NULL | NULL | NULL | "" | "\"(3,4.5)\"" | polygon[]

SELECT count(words), array_agg(at ORDER BY id)::text FROM places
----
count:bigint | array_agg:text
1 | {"(1,2)","(3,4.5)"}

SELECT id FROM places ORDER BY words
---- refused

SELECT id FROM places WHERE words = 'cat'
---- refused

SELECT words || 'dog' FROM places
---- refused

SELECT length(words) FROM places
---- refused

SELECT at <-> '(0,0)' FROM places
---- refused

SELECT at::box FROM places
---- refused

SELECT extra -> 'a' FROM places
---- refused

INSERT INTO places (at) VALUES ('(1,2)'::text)
----
error 42804

DROP TABLE places, copied
----
done DROP
