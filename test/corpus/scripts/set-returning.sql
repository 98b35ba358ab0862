SELECT generate_series(1, 3)
----
generate_series:integer
1
2
3

SELECT * FROM generate_series(1, 2)
----
generate_series:integer
1
2

SELECT g, g.g FROM generate_series(5, 1, -2) g
----
g:integer | g:integer
5 | 5
3 | 3
1 | 1

SELECT * FROM unnest(ARRAY['a', 'b']) WITH ORDINALITY AS u(letter)
----
letter:text | ordinality:bigint
a | 1
b | 2

SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) WITH ORDINALITY
----
unnest:integer | unnest:text | ordinality:bigint
1 | a | 1
2 | NULL | 2

SELECT * FROM ROWS FROM (generate_series(1, 2), generate_series(7, 9)) r(a, b)
----
a:integer | b:integer
1 | 7
2 | 8
NULL | 9

SELECT * FROM upper('a') WITH ORDINALITY, coalesce(NULL, 2) two
----
upper:text | ordinality:bigint | two:integer
A | 1 | 2

SELECT generate_series(1, 3) AS a, generate_series(1, 2) * 10 AS b
----
a:integer | b:integer
1 | 10
2 | 20
3 | NULL

SELECT generate_series(1, generate_series(1, 3)) ORDER BY 1 DESC LIMIT 4
----
generate_series:integer
3
2
2
1

SELECT customer_id, generate_series(1, tier) AS n FROM customers WHERE customer_id < 9 ORDER BY 1, 2
----
customer_id:integer | n:integer
-7 | 1
-7 | 2
0 | 1
0 | 2
4 | 1
5 | 1
6 | 1
7 | 1
7 | 2
7 | 3
8 | 1

SELECT generate_series(1, tier) AS n, count(*) FROM customers GROUP BY n ORDER BY n
----
n:integer | count:bigint
1 | 33
2 | 15
3 | 6

SELECT tier, generate_series(count(*), count(*) + 1), rank() OVER (ORDER BY tier) FROM customers GROUP BY tier ORDER BY 1, 2
----
tier:integer | generate_series:bigint | rank:bigint
1 | 18 | 1
1 | 19 | 1
2 | 9 | 2
2 | 10 | 2
3 | 6 | 3
3 | 7 | 3
NULL | 7 | 4
NULL | 8 | 4

SELECT sum(n) FROM generate_series(1, (SELECT max(qty) FROM lines)) n
----
sum:bigint
78

SELECT customer_id, n, place FROM customers LEFT JOIN generate_series(2, tier) WITH ORDINALITY g(n, place) ON true WHERE customer_id < 9 ORDER BY 1, 2
----
customer_id:integer | n:integer | place:bigint
-7 | 2 | 1
0 | 2 | 1
1 | NULL | NULL
2 | NULL | NULL
3 | NULL | NULL
4 | NULL | NULL
5 | NULL | NULL
6 | NULL | NULL
7 | 2 | 1
7 | 3 | 2
8 | NULL | NULL

SELECT 1 WHERE generate_series(1, 2) = 1
----
error 0A000

SELECT sum(generate_series(1, 2))
----
error 0A000

SELECT CASE WHEN true THEN generate_series(1, 2) END
----
error 0A000

SELECT * FROM abs(generate_series(1, 2))
----
error 0A000

SELECT * FROM count(*)
----
error 42803

-- Sets are made after DISTINCT ON, so each row that it keeps gives its whole set.
SELECT DISTINCT ON (tier) tier, customer_id, generate_series(tier, 1, -1) FROM customers ORDER BY tier, customer_id
----
tier:integer | customer_id:integer | generate_series:integer
1 | 4 | 1
2 | -7 | 2
2 | -7 | 1
3 | 7 | 3
3 | 7 | 2
3 | 7 | 1

-- They are made before it if there is no ORDER BY, or if a set is a key.
SELECT count(*) FROM (SELECT DISTINCT ON (tier) tier, generate_series(1, 3) FROM customers) s
----
count:bigint
4

SELECT DISTINCT ON (tier) tier, generate_series(1, 3) AS n, generate_series(7, 9) FROM customers ORDER BY tier, n DESC
----
tier:integer | n:integer | generate_series:integer
1 | 3 | 9
2 | 3 | 9
3 | 3 | 9
NULL | 3 | 9

-- A limit counts the rows of the sets, in their order.
SELECT order_id, unnest(ARRAY['z', 'a', 'm']) FROM orders ORDER BY order_id DESC LIMIT 5 OFFSET 2
----
order_id:bigint | unnest:text
9007199254740993 | m
5000000001 | z
5000000001 | a
5000000001 | m
298 | z

SELECT customer_id, generate_series(3, 1, -1) FROM customers ORDER BY customer_id LIMIT (SELECT 4)
----
customer_id:integer | generate_series:integer
-7 | 3
-7 | 2
-7 | 1
0 | 3

SELECT customer_id, generate_series(3, 1, -1) FROM customers ORDER BY customer_id FETCH FIRST 4 ROWS WITH TIES
----
customer_id:integer | generate_series:integer
-7 | 3
-7 | 2
-7 | 1
0 | 3
0 | 2
0 | 1

SELECT customer_id, generate_series(generate_series(2, 1, -1), 0, -1) FROM customers ORDER BY 1 DESC LIMIT 7
----
customer_id:integer | generate_series:integer
NULL | 2
NULL | 1
NULL | 0
NULL | 1
NULL | 0
2147483647 | 2
2147483647 | 1

SELECT tier, generate_series(count(*), count(*) - 1, -1) FROM customers GROUP BY tier ORDER BY count(*) LIMIT 3
----
tier:integer | generate_series:bigint
3 | 6
3 | 5
NULL | 7

-- The sets of rows that tie do not mix.
SELECT tier, unnest(ARRAY['b', 'a']) FROM customers ORDER BY tier LIMIT 6
----
tier:integer | unnest:text
1 | b
1 | a
1 | b
1 | a
1 | b
1 | a

-- A volatile key is computed once for its row.
SELECT count(DISTINCT r) FROM (SELECT random() AS r, generate_series(1, 3) FROM products ORDER BY r) s
----
count:bigint
25

-- A sorted subquery's order holds through a set.
SELECT product_id, generate_series(2, 1, -1) FROM (SELECT product_id FROM products ORDER BY 1 DESC) s LIMIT 3
----
product_id:integer | generate_series:integer
NULL | 2
NULL | 1
24 | 2

SELECT string_agg(word, '' ) FROM (SELECT title FROM products ORDER BY product_id LIMIT 3) s, regexp_split_to_table(title, '') word
----
string_agg:text
AnvilanvilBolt 5%

-- A set has its order in a correlated subquery.
SELECT customer_id, ARRAY(SELECT n * 2 FROM generate_series(tier + 2, 1, -1) n LIMIT 3), (SELECT string_agg(n::text, '') FROM generate_series(tier, 0, -1) n) FROM customers ORDER BY 1 LIMIT 6
----
customer_id:integer | array:integer[] | string_agg:text
-7 | {8,6,4} | 210
0 | {8,6,4} | 210
1 | {} | NULL
2 | {} | NULL
3 | {} | NULL
4 | {6,4,2} | 10

-- An outer join keeps the order of each set.
SELECT customer_id, array_agg(n), max(place) FROM customers LEFT JOIN generate_series(tier, 2, -1) WITH ORDINALITY g(n, place) ON true WHERE customer_id < 9 GROUP BY 1 ORDER BY 1
----
customer_id:integer | array_agg:integer[] | max:bigint
-7 | {2} | 1
0 | {2} | 1
1 | {NULL} | NULL
2 | {NULL} | NULL
3 | {NULL} | NULL
4 | {NULL} | NULL
5 | {NULL} | NULL
6 | {NULL} | NULL
7 | {3,2} | 2
8 | {NULL} | NULL

-- A set keeps its order when it is filtered, or runs beside one that is not read.
SELECT customer_id, array_agg(n) FROM customers, generate_series(tier + 3, 1, -1) n WHERE n <> 2 AND customer_id < 5 GROUP BY 1 ORDER BY 1
----
customer_id:integer | array_agg:integer[]
-7 | {5,4,3,1}
0 | {5,4,3,1}
4 | {4,3,1}

SELECT a FROM (SELECT unnest(ARRAY[n]) AS a, unnest(ARRAY[n, n, n]) FROM unnest(ARRAY[4]) n) s
----
a:integer
4
NULL
NULL

-- A set in the select list is made for each row, though it reads none.
SELECT n, generate_series(3, 1, -1) FROM unnest(ARRAY[20, 10]) n
----
n:integer | generate_series:integer
20 | 3
20 | 2
20 | 1
10 | 3
10 | 2
10 | 1

SELECT count(DISTINCT r) FROM (SELECT unnest(ARRAY[random()]) AS r FROM products) s
----
count:bigint
25

-- A function's column may have a name of its own, which an alias of the function does not replace.
SELECT * FROM jsonb_array_elements('[1, 2]')
----
value:jsonb
1
2

SELECT e.value, e FROM json_array_elements_text('["a"]') e
----
value:text | e:text
a | a

SELECT value, e::text, ordinality FROM jsonb_array_elements_text('["a"]') WITH ORDINALITY e
----
value:text | e:text | ordinality:bigint
a | (a,1) | 1

SELECT * FROM ROWS FROM (json_array_elements('[1]'), generate_series(1, 2))
----
value:json | generate_series:integer
1 | 1
NULL | 2

SELECT (SELECT value FROM jsonb_array_elements_text(t.list)) FROM (VALUES ('outer', '["inner"]'::jsonb)) t(value, list)
----
value:text
inner

CREATE FUNCTION counted(OUT step int) RETURNS SETOF int LANGUAGE sql AS 'VALUES (1), (2)'
----
done CREATE

SELECT * FROM ROWS FROM (counted(), generate_series(1, 3))
----
step:integer | generate_series:integer
1 | 1
2 | 2
NULL | 3

DROP FUNCTION counted
----
done DROP

SELECT * FROM information_schema._pg_expandarray(ARRAY[5, 6])
----
x:integer | n:integer
5 | 1
6 | 2

SELECT word, catcode::text, barelabel, catdesc, baredesc FROM pg_get_keywords() WHERE word IN ('abort', 'char', 'left', 'select', 'year') ORDER BY 1
----
word:text | catcode:text | barelabel:boolean | catdesc:text | baredesc:text
abort | U | t | unreserved | can be bare label
char | C | f | unreserved (cannot be function or type name) | requires AS
left | T | t | reserved (can be function or type name) | can be bare label
select | R | t | reserved | can be bare label
year | U | f | unreserved | requires AS
