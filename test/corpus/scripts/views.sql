CREATE VIEW spending (who) AS SELECT customer_id, sum(total) AS spent FROM orders GROUP BY customer_id /* no ; here */
----
done CREATE

CREATE VIEW spenders AS WITH top AS (SELECT * FROM spending ORDER BY spent DESC, who LIMIT 3) SELECT * FROM top
----
done CREATE

SELECT a.who, b.spent FROM spenders a JOIN spending b USING (who) ORDER BY 1
----
who:bigint | spent:numeric
1 | 26106.29
2 | 8971.28
11 | 4869.54

WITH orders AS (SELECT 1) SELECT count(*) FROM spending
----
count:bigint
36

SELECT name FROM customers c WHERE EXISTS (SELECT FROM spenders WHERE who = c.customer_id) ORDER BY 1
----
name:varchar
Acorn
acorn
under_score

SELECT customer_id FROM spending
----
error 42703

CREATE VIEW broken AS SELECT missing FROM orders
----
error 42703

DROP VIEW spenders, spending
----
done DROP

CREATE VIEW commented (a) AS (SELECT 1 AS é) -- a comment ends its text
----
done CREATE

SELECT * FROM commented
----
a:integer
1

DROP VIEW commented
----
done DROP
