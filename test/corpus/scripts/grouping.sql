SELECT tier % 2, count(*) FROM customers GROUP BY 1 ORDER BY 1
----
?column?:integer | count:bigint
0 | 9
1 | 24
NULL | 7

SELECT (customers.tier + 1) * 2 AS twice, count(*) FROM customers GROUP BY tier + 1 ORDER BY twice
----
twice:integer | count:bigint
4 | 18
6 | 9
8 | 6
NULL | 7

SELECT tier % 2 AS tier, count(*) FROM customers GROUP BY tier ORDER BY tier, 2
----
tier:integer | count:bigint
0 | 9
1 | 6
1 | 18
NULL | 7

SELECT tier, active, count(*) FROM customers GROUP BY (tier, active), tier ORDER BY 1, 2
----
tier:integer | active:boolean | count:bigint
1 | f | 4
1 | t | 11
1 | NULL | 3
2 | f | 5
2 | t | 2
2 | NULL | 2
3 | f | 4
3 | t | 2
NULL | t | 7

SELECT count(*) FROM customers GROUP BY tier ORDER BY max(credit), tier
----
count:bigint
6
9
18
7

SELECT 'all' AS label, count(*) FROM customers GROUP BY ROLLUP (1) ORDER BY 1
----
label:text | count:bigint
all | 40
NULL | 40

SELECT 1 FROM nothing HAVING true
----
?column?:integer
1

SELECT 1 FROM customers GROUP BY ()
----
?column?:integer
1

SELECT 1 FROM customers ORDER BY count(*)
----
?column?:integer
1

SELECT 1 FROM nothing GROUP BY GROUPING SETS ((), ())
----
?column?:integer
1
1

SELECT tier, grouping(tier), sum(tier) FROM customers GROUP BY tier ORDER BY 1
----
tier:integer | grouping:integer | sum:bigint
1 | 0 | 18
2 | 0 | 18
3 | 0 | 18
NULL | 0 | NULL

SELECT tier, sum(tier), count(DISTINCT tier), grouping(tier) FROM customers GROUP BY ROLLUP (tier) ORDER BY 4, 1
----
tier:integer | sum:bigint | count:bigint | grouping:integer
1 | 18 | 1 | 0
2 | 18 | 1 | 0
3 | 18 | 1 | 0
NULL | NULL | 0 | 0
NULL | 54 | 3 | 1

SELECT tier, active, grouping(active, tier), count(*) FROM customers GROUP BY tier, CUBE (active, tier) ORDER BY 1, 2, 3
----
tier:integer | active:boolean | grouping:integer | count:bigint
1 | f | 0 | 4
1 | f | 0 | 4
1 | t | 0 | 11
1 | t | 0 | 11
1 | NULL | 0 | 3
1 | NULL | 0 | 3
1 | NULL | 2 | 18
1 | NULL | 2 | 18
2 | f | 0 | 5
2 | f | 0 | 5
2 | t | 0 | 2
2 | t | 0 | 2
2 | NULL | 0 | 2
2 | NULL | 0 | 2
2 | NULL | 2 | 9
2 | NULL | 2 | 9
3 | f | 0 | 4
3 | f | 0 | 4
3 | t | 0 | 2
3 | t | 0 | 2
3 | NULL | 2 | 6
3 | NULL | 2 | 6
NULL | t | 0 | 7
NULL | t | 0 | 7
NULL | NULL | 2 | 7
NULL | NULL | 2 | 7

SELECT tier, active, count(*) FROM customers GROUP BY DISTINCT ROLLUP (tier), ROLLUP ((tier, active)) ORDER BY 1, 2, 3
----
tier:integer | active:boolean | count:bigint
1 | f | 4
1 | t | 11
1 | NULL | 3
1 | NULL | 18
2 | f | 5
2 | t | 2
2 | NULL | 2
2 | NULL | 9
3 | f | 4
3 | t | 2
3 | NULL | 6
NULL | t | 7
NULL | NULL | 7
NULL | NULL | 40

SELECT tier, region, count(*) FROM customers GROUP BY GROUPING SETS (ROLLUP (tier), region) HAVING tier IS NULL AND grouping(region) = 1 ORDER BY 1, 2, 3
----
tier:integer | region:varchar | count:bigint
NULL | NULL | 7
NULL | NULL | 40

SELECT tier, (SELECT count(*) FROM orders WHERE priority = tier) FROM customers GROUP BY ROLLUP (tier) ORDER BY 1, 2
----
tier:integer | count:bigint
1 | 117
2 | 46
3 | 30
NULL | 0
NULL | 0

SELECT (SELECT max(price) FROM products WHERE product_id = tier), count(*) FROM customers GROUP BY (SELECT max(price) FROM products WHERE product_id = tier) ORDER BY 1
----
max:numeric | count:bigint
2.50 | 9
5.00 | 18
12.50 | 6
NULL | 7

SELECT (SELECT max(tier)) FROM customers
----
max:integer
3

SELECT tier FROM customers c GROUP BY tier HAVING EXISTS (SELECT FROM orders WHERE order_id = count(c.customer_id) AND rush) ORDER BY 1
----
tier:integer
1

SELECT sum((SELECT count(*) FROM visits v WHERE v.customer_id = c.customer_id)), count(*) FILTER (WHERE customer_id IN (SELECT customer_id FROM orders)) FROM customers c
----
sum:numeric | count:bigint
162 | 31

SELECT string_agg(title, ',' ORDER BY price DESC NULLS LAST, product_id), array_agg(DISTINCT category ORDER BY category DESC) FROM products WHERE product_id < 7
----
string_agg:text | array_agg:varchar[]
CableXA,Bolt 5%,Bolt 50,Anvil,anvil,Cable_A | {tools}

SELECT count(DISTINCT r) > 800 FROM (SELECT random() AS r FROM lines) s
----
?column?:boolean
t

SELECT name FROM customers GROUP BY tier
----
error 42803

SELECT name, count(*) FROM customers
----
error 42803

SELECT tier FROM customers GROUP BY tier + 1
----
error 42803

SELECT * FROM customers GROUP BY customer_id
----
error 42803

SELECT 1 FROM customers GROUP BY tier HAVING active
----
error 42803

SELECT 1 FROM customers GROUP BY tier ORDER BY name
----
error 42803

SELECT (SELECT name) FROM customers GROUP BY tier
----
error 42803

SELECT count(*) FROM customers GROUP BY 1
----
error 42803

SELECT 1 FROM customers GROUP BY max(tier)
----
error 42803

SELECT 1 FROM customers GROUP BY 2
----
error 42P10

SELECT 1 FROM customers GROUP BY 'a'
----
error 42601

SELECT 1 FROM customers WHERE count(*) > 0
----
error 42803

SELECT 1 FROM customers c WHERE EXISTS (SELECT max(c.tier))
----
error 42803

SELECT max(count(*)) FROM customers
----
error 42803

SELECT count(*) FILTER (WHERE count(*) > 0) FROM customers
----
error 42803

SELECT grouping(name) FROM customers GROUP BY tier
----
error 42803

SELECT string_agg(DISTINCT name, ',' ORDER BY tier) FROM customers
----
error 42P10

SELECT abs(DISTINCT tier) FROM customers
----
error 42809

SELECT abs(tier) FILTER (WHERE true) FROM customers
----
error 42809

SELECT count() FROM customers
----
error 42809

SELECT sum(*) FROM customers
----
error 42883

SELECT percentile_cont(0.5, tier) FROM customers
----
error 42809

SELECT percentile_cont(tier / 10.0) WITHIN GROUP (ORDER BY credit) FROM customers GROUP BY tier
---- refused

SELECT 1 FROM (SELECT '{}'::json AS j) s GROUP BY j
----
error 42883

SELECT 1 FROM customers GROUP BY CUBE (tier, tier, tier, tier, tier, tier, tier, tier, tier, tier, tier, tier, tier)
----
error 54011

SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY name), mode() WITHIN GROUP (ORDER BY region), max(name) FROM customers
----
percentile_disc:varchar | mode:varchar | max:text
Nook | north | 森の店

-- Two outputs with one expression are two groups.
SELECT tier AS a, tier AS b, count(*) FROM customers GROUP BY GROUPING SETS (a, b)
---- unordered
a:integer | b:integer | count:bigint
1 | NULL | 18
2 | NULL | 9
3 | NULL | 6
NULL | 1 | 18
NULL | 2 | 9
NULL | 3 | 6
NULL | NULL | 7
NULL | NULL | 7

SELECT tier + 1, tier + 1, (tier + 1) * 2, count(*) FROM customers WHERE tier = 3 GROUP BY CUBE (1, 2)
---- unordered
?column?:integer | ?column?:integer | ?column?:integer | count:bigint
4 | 4 | 8 | 6
4 | NULL | 8 | 6
NULL | 4 | NULL | 6
NULL | NULL | NULL | 6

SELECT tier AS z, tier AS a, tier AS b, grouping(tier) FROM customers WHERE tier > 1 GROUP BY ROLLUP (b), a
---- unordered
z:integer | a:integer | b:integer | grouping:integer
2 | 2 | 2 | 0
2 | 2 | NULL | 1
3 | 3 | 3 | 0
3 | 3 | NULL | 1

SELECT tier AS a, tier AS b FROM customers WHERE tier > 2 GROUP BY tier, ROLLUP (b) ORDER BY b
----
a:integer | b:integer
3 | 3
3 | NULL

SELECT tier AS a, tier AS b FROM customers WHERE tier > 1 GROUP BY ROLLUP (b) ORDER BY a
----
a:integer | b:integer
2 | 2
3 | 3
NULL | NULL

-- DISTINCT over a text that is looked up in the catalog.
SELECT string_agg(DISTINCT 'of ' || o::regclass, ';') FROM (VALUES (1259), (1247), (1259)) v (o)
----
string_agg:text
of pg_class;of pg_type
