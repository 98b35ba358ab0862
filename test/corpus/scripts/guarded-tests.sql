-- A CASE guards the value that is compared with a subquery's rows.
SELECT n, CASE WHEN n > 1 THEN 6 / (n - 1) IN (SELECT generate_series(3, 5)) END FROM generate_series(1, 3) n ORDER BY n
----
n:integer | case:boolean
1 | NULL
2 | f
3 | t

SELECT tier, CASE WHEN tier = 1 THEN NULL ELSE 6 / (tier - 1) > ALL (SELECT tier FROM customers WHERE tier > 0) END FROM customers GROUP BY tier ORDER BY tier
----
tier:integer | case:boolean
1 | NULL
2 | t
3 | f
NULL | NULL

SELECT count(*) FROM customers c WHERE CASE WHEN tier <> 1 THEN (2 / (tier - 1), 1) IN (SELECT o.tier, 1 FROM customers o WHERE o.tier < c.tier) END
----
count:bigint
6

SELECT t, coalesce(nullif(t = 'x', false), t::int NOT IN (SELECT generate_series(1, 2))) FROM (VALUES ('1'), ('x'), ('7')) v(t) ORDER BY t
----
t:text | coalesce:boolean
1 | f
7 | t
x | t
