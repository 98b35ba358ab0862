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
