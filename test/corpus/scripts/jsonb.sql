CREATE TABLE documents (id jsonb PRIMARY KEY, body jsonb DEFAULT '{}' CHECK (jsonb_typeof(body) = 'object'), tags jsonb[], rule jsonpath, n int)
----
done CREATE

INSERT INTO documents VALUES ('1.0', '{"user": {"name": "ann", "age": 30}, "items": [{"sku": "a", "qty": 2}, {"sku": "b", "qty": 1}]}', '{1,NULL}', '$.user.age > 18', 1), ('"one"', '{"user": {"name": "bob"}, "items": []}', '{}', 'exists($.items[*])', 2), ('{"b": 1, "a": [2]}', '{"user": {"age": 30.0, "name": "ann"}, "items": [{"sku": "a", "qty": 5}]}', NULL, NULL, 3), ('[]', NULL, NULL, NULL, 4), ('null', DEFAULT, NULL, '$', 5)
----
done INSERT 5

SELECT * FROM documents ORDER BY id
----
id:jsonb | body:jsonb | tags:jsonb[] | rule:jsonpath | n:integer
[] | NULL | NULL | NULL | 4
null | {} | NULL | $ | 5
"\"one\"" | {"user": {"name": "bob"}, "items": []} | {} | exists ($."items"[*]) | 2
1.0 | {"user": {"age": 30, "name": "ann"}, "items": [{"qty": 2, "sku": "a"}, {"qty": 1, "sku": "b"}]} | {1,NULL} | ($."user"."age" > 18) | 1
{"a": [2], "b": 1} | {"user": {"age": 30.0, "name": "ann"}, "items": [{"qty": 5, "sku": "a"}]} | NULL | NULL | 3

-- Another spelling is the same key.
INSERT INTO documents (id) VALUES ('1.00')
----
error 23505

INSERT INTO documents (id) VALUES ('7'), ('7.0')
----
error 23505

INSERT INTO documents (id, n) VALUES ('{"a": [2.0], "b": 1}', 30) ON CONFLICT (id) DO UPDATE SET n = excluded.n RETURNING id, n
----
id:jsonb | n:integer
{"a": [2], "b": 1} | 30

INSERT INTO documents (id, body) VALUES ('8', '[]')
----
error 23514

INSERT INTO documents (id) VALUES ('{')
----
error 22P02

SELECT n FROM documents WHERE id = $1
---- ["1"]
n:integer
1

SELECT n FROM documents WHERE body @> $1 ORDER BY n
---- ["{\"items\": [{\"sku\": \"a\"}]}"]
n:integer
1
30

SELECT n FROM documents WHERE body @? $1 ORDER BY n
---- ["$.items[*] ? (@.qty > 2)"]
n:integer
30

SELECT n, body @@ rule, body['user']['name'], body ? 'items' FROM documents ORDER BY n
----
n:integer | ?column?:boolean | body:jsonb | ?column?:boolean
1 | t | "\"ann\"" | t
2 | f | "\"bob\"" | t
4 | NULL | NULL | NULL
5 | NULL | NULL | f
30 | NULL | "\"ann\"" | t

SELECT n FROM documents WHERE id IN ('1', '[]', '2') OR id > '{}' ORDER BY n
----
n:integer
1
4
30

SELECT body -> 'user' ->> 'name' AS name, count(*), count(DISTINCT body -> 'user') FROM documents GROUP BY 1 ORDER BY 1
----
name:text | count:bigint | count:bigint
ann | 2 | 1
bob | 1 | 1
NULL | 2 | 0

SELECT count(*) FROM documents GROUP BY body #> '{user,age}' ORDER BY 1
----
count:bigint
2
3

SELECT a.n, b.n FROM documents a JOIN documents b ON a.id = to_jsonb(b.n)
----
n:integer | n:integer
1 | 1

SELECT sku, sum(qty) FROM documents, jsonb_to_recordset(body -> 'items') AS i(sku text, qty int) GROUP BY sku ORDER BY sku
----
sku:text | sum:bigint
a | 7
b | 1

SELECT n, key, value FROM documents LEFT JOIN jsonb_each_text(body -> 'user') ON key <> 'age' ORDER BY n
----
n:integer | key:text | value:text
1 | name | ann
2 | name | bob
4 | NULL | NULL
5 | NULL | NULL
30 | name | ann

SELECT n, (SELECT jsonb_object_agg(key, jsonb_typeof(value)) FROM jsonb_each(body)), u.* FROM documents, jsonb_to_record(body -> 'user') AS u(name text) ORDER BY n
----
n:integer | jsonb_object_agg:jsonb | name:text
1 | {"user": "object", "items": "array"} | ann
2 | {"user": "object", "items": "array"} | bob
4 | NULL | NULL
5 | NULL | NULL
30 | {"user": "object", "items": "array"} | ann

SELECT n, jsonb_path_query(body, '$.items[*].sku') FROM documents ORDER BY 1, 2
----
n:integer | jsonb_path_query:jsonb
1 | "\"a\""
1 | "\"b\""
30 | "\"a\""

SELECT jsonb_agg(id ORDER BY id DESC), jsonb_object_agg(n, body -> 'user'), jsonb_agg(DISTINCT n % 2) FROM documents
----
jsonb_agg:jsonb | jsonb_object_agg:jsonb | jsonb_agg:jsonb
[{"a": [2], "b": 1}, 1.0, "one", null, []] | {"1": {"age": 30, "name": "ann"}, "2": {"name": "bob"}, "4": null, "5": null, "30": {"age": 30.0, "name": "ann"}} | [0, 1]

SELECT jsonb_agg(n) FROM (SELECT n FROM documents ORDER BY n DESC) d
----
jsonb_agg:jsonb
[30, 5, 4, 2, 1]

SELECT n, rank() OVER (ORDER BY body -> 'user') FROM documents ORDER BY n
----
n:integer | rank:bigint
1 | 2
2 | 1
4 | 4
5 | 4
30 | 2

SELECT count(*) FROM (SELECT id FROM documents INTERSECT SELECT to_jsonb(n) FROM documents) d
----
count:bigint
1

UPDATE documents SET body = jsonb_set(body - 'items', '{user,seen}', to_jsonb(n)) || '{"v": 2}' WHERE body ? 'user'
----
done UPDATE 3

DELETE FROM documents WHERE id = '1.000' RETURNING body
----
body:jsonb
{"v": 2, "user": {"age": 30, "name": "ann", "seen": 1}}

CREATE TABLE texts (body json, plain text)
----
done CREATE

INSERT INTO texts SELECT body, body FROM documents
----
done INSERT 4

SELECT body::jsonb, plain FROM texts ORDER BY 1
----
body:jsonb | plain:text
{} | {}
{"v": 2, "user": {"name": "bob", "seen": 2}} | {"v": 2, "user": {"name": "bob", "seen": 2}}
{"v": 2, "user": {"age": 30.0, "name": "ann", "seen": 30}} | {"v": 2, "user": {"age": 30.0, "name": "ann", "seen": 30}}
NULL | NULL

DROP TABLE documents, texts
----
done DROP
