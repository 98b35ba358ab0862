CREATE TABLE hops (a int, b int)
----
done CREATE

INSERT INTO hops VALUES (1, 2), (1, 3), (2, 4), (3, 4), (4, 5), (5, 2), (3, NULL)
----
done INSERT 7

WITH RECURSIVE walk(a, b) AS (SELECT a, b FROM hops WHERE a = 1 UNION ALL SELECT h.* FROM hops h JOIN walk w ON h.a = w.b AND h.a < 5) SEARCH DEPTH FIRST BY a, b SET place SELECT * FROM walk ORDER BY place
----
a:integer | b:integer | place:record[]
1 | 2 | {"(1,2)"}
2 | 4 | {"(1,2)","(2,4)"}
4 | 5 | {"(1,2)","(2,4)","(4,5)"}
1 | 3 | {"(1,3)"}
3 | 4 | {"(1,3)","(3,4)"}
4 | 5 | {"(1,3)","(3,4)","(4,5)"}
3 | NULL | {"(1,3)","(3,)"}

WITH RECURSIVE walk(a, b) AS (SELECT a, b FROM hops WHERE a = 1 UNION ALL SELECT h.* FROM hops h JOIN walk w ON h.a = w.b AND h.a < 5) SEARCH BREADTH FIRST BY b SET place SELECT * FROM walk ORDER BY place, a
----
a:integer | b:integer | place:record
1 | 2 | (0,2)
1 | 3 | (0,3)
2 | 4 | (1,4)
3 | 4 | (1,4)
3 | NULL | (1,)
4 | 5 | (2,5)
4 | 5 | (2,5)

WITH RECURSIVE walk(a, b) AS (SELECT a, b FROM hops WHERE a = 1 UNION ALL SELECT h.* FROM hops h JOIN walk w ON h.a = w.b) CYCLE a SET looped USING trail SELECT * FROM walk
---- unordered
a:integer | b:integer | looped:boolean | trail:record[]
1 | 2 | f | {(1)}
1 | 3 | f | {(1)}
2 | 4 | f | {(1),(2)}
2 | 4 | f | {(1),(3),(4),(5),(2)}
2 | 4 | t | {(1),(2),(4),(5),(2)}
3 | 4 | f | {(1),(3)}
3 | NULL | f | {(1),(3)}
4 | 5 | f | {(1),(2),(4)}
4 | 5 | f | {(1),(3),(4)}
4 | 5 | t | {(1),(3),(4),(5),(2),(4)}
5 | 2 | f | {(1),(2),(4),(5)}
5 | 2 | f | {(1),(3),(4),(5)}

WITH RECURSIVE walk(a, b) AS (SELECT a, b FROM hops WHERE a = 1 UNION ALL SELECT h.* FROM hops h JOIN walk w ON h.a = w.b) SEARCH DEPTH FIRST BY b SET place CYCLE a, b SET looped TO 'y' DEFAULT 'n' USING trail SELECT b, looped, cardinality(trail) FROM walk ORDER BY place
----
b:integer | looped:text | cardinality:integer
2 | n | 1
4 | n | 2
5 | n | 3
2 | n | 4
4 | y | 5
3 | n | 1
4 | n | 2
5 | n | 3
2 | n | 4
4 | n | 5
5 | y | 6
NULL | n | 2

-- A star leaves the added columns out, other than in the query that has the WITH.
WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT * FROM t) CYCLE n SET looped USING trail SELECT * FROM (SELECT * FROM t WHERE looped) s
----
n:integer
1

WITH RECURSIVE t AS (SELECT 0.5 AS n UNION ALL SELECT (n + 1) % 3 FROM t WHERE NOT looped) CYCLE n SET looped USING trail SELECT * FROM t
---- unordered
n:numeric | looped:boolean | trail:record[]
0.5 | f | {(0.5)}
0.5 | t | {(0.5),(1.5),(2.5),(0.5)}
1.5 | f | {(0.5),(1.5)}
2.5 | f | {(0.5),(1.5),(2.5)}

CREATE VIEW walked AS WITH RECURSIVE walk(a, b) AS (SELECT a, b FROM hops WHERE a = 1 UNION ALL SELECT h.* FROM hops h JOIN walk w ON h.a = w.b) CYCLE a SET looped USING trail SELECT a, looped FROM walk
----
done CREATE

ALTER TABLE hops RENAME b TO onto
----
done ALTER

SELECT count(*), count(*) FILTER (WHERE looped) FROM walked
----
count:bigint | count:bigint
12 | 2

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) CYCLE m SET looped USING trail SELECT * FROM t
----
error 42601

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) CYCLE n SET trail USING trail SELECT * FROM t
----
error 42601

WITH t(n) AS (SELECT 1) SEARCH DEPTH FIRST BY n SET place SELECT * FROM t
----
error 42601

DROP TABLE hops CASCADE
----
done DROP
