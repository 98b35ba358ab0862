CREATE VIEW spending (who) AS SELECT customer_id, sum(total) AS spent FROM orders GROUP BY customer_id /* no ; here */

CREATE VIEW spenders AS WITH top AS (SELECT * FROM spending ORDER BY spent DESC, who LIMIT 3) SELECT * FROM top

SELECT a.who, b.spent FROM spenders a JOIN spending b USING (who) ORDER BY 1

WITH orders AS (SELECT 1) SELECT count(*) FROM spending

SELECT name FROM customers c WHERE EXISTS (SELECT FROM spenders WHERE who = c.customer_id) ORDER BY 1

SELECT customer_id FROM spending

CREATE VIEW broken AS SELECT missing FROM orders

DROP VIEW spenders, spending
