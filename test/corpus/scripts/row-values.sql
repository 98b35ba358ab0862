SELECT c, row_to_json(c), to_jsonb(c.*) FROM customers c ORDER BY customer_id LIMIT 4
----
c:customers | row_to_json:json | to_jsonb:jsonb
(-7,Quarry,,2,,2284.32,t,2021-03-26) | {"customer_id":-7,"name":"Quarry","region":null,"tier":2,"referrer_id":null,"credit":2284.32,"active":true,"joined":"2021-03-26"} | {"name": "Quarry", "tier": 2, "active": true, "credit": 2284.32, "joined": "2021-03-26", "region": null, "customer_id": -7, "referrer_id": null}
(0,Prairie,south,2,,,f,2021-05-04) | {"customer_id":0,"name":"Prairie","region":"south","tier":2,"referrer_id":null,"credit":null,"active":false,"joined":"2021-05-04"} | {"name": "Prairie", "tier": 2, "active": false, "credit": null, "joined": "2021-05-04", "region": "south", "customer_id": 0, "referrer_id": null}
(1,Acorn,east,,,0.00,t,2023-08-23) | {"customer_id":1,"name":"Acorn","region":"east","tier":null,"referrer_id":null,"credit":0.00,"active":true,"joined":"2023-08-23"} | {"name": "Acorn", "tier": null, "active": true, "credit": 0.00, "joined": "2023-08-23", "region": "east", "customer_id": 1, "referrer_id": null}
(2,acorn,south,,1,917.05,t,2021-09-26) | {"customer_id":2,"name":"acorn","region":"south","tier":null,"referrer_id":1,"credit":917.05,"active":true,"joined":"2021-09-26"} | {"name": "acorn", "tier": null, "active": true, "credit": 917.05, "joined": "2021-09-26", "region": "south", "customer_id": 2, "referrer_id": 1}

SELECT ROW(p.*, 1), (p).title, title(p), ROW() AS none, (ROW(1, 'a')).f1 FROM products p ORDER BY p LIMIT 3
----
row:record | title:varchar | title:varchar | none:record | f1:integer
(1,Anvil,tools,5.00,0,t,2024-02-04,1) | Anvil | Anvil | () | 1
(2,anvil,tools,2.50,-0,f,2024-02-23,1) | anvil | anvil | () | 1
(3,"Bolt 5%",tools,12.50,2.5,t,2023-10-05,1) | Bolt 5% | Bolt 5% | () | 1

SELECT row_to_json(s, true), pg_typeof(s)::text FROM (SELECT tier AS "a""b", count(*) FROM customers GROUP BY 1) s ORDER BY s
----
row_to_json:json | pg_typeof:text
"{\"a\\\"b\":1,\n \"count\":18}" | record
"{\"a\\\"b\":2,\n \"count\":9}" | record
"{\"a\\\"b\":3,\n \"count\":6}" | record
"{\"a\\\"b\":null,\n \"count\":7}" | record

SELECT count(DISTINCT (region, tier)), count(c), count(DISTINCT c) AS different FROM customers c
----
count:bigint | count:bigint | different:bigint
22 | 40 | 40

SELECT (status, rush), count(*) FROM orders GROUP BY 1 ORDER BY 1 DESC LIMIT 5
----
row:record | count:bigint
(,) | 3
(,t) | 9
(,f) | 13
("open ",) | 6
("open ",t) | 2

SELECT count(*), count(o) AS matched, count(*) FILTER (WHERE o IS NULL) AS nulls, count(*) FILTER (WHERE o IS NOT NULL) AS filled FROM customers c LEFT JOIN orders o ON o.customer_id = c.customer_id AND o.priority = 1
----
count:bigint | matched:bigint | nulls:bigint | filled:bigint
121 | 108 | 13 | 33

SELECT n, to_json(n), n IS NULL AS missing, (n).id FROM products p LEFT JOIN nothing n ON n.id = p.product_id ORDER BY p.product_id LIMIT 2
----
n:nothing | to_json:json | missing:boolean | id:integer
NULL | NULL | t | NULL
NULL | NULL | t | NULL

SELECT a, b FROM (SELECT tier FROM customers WHERE tier < 3 GROUP BY 1) a FULL JOIN (SELECT priority FROM orders WHERE priority > 1 OR priority IS NULL GROUP BY 1) b ON tier = priority ORDER BY 1, 2
----
a:record | b:record
(1) | NULL
(2) | (2)
NULL | (3)
NULL | (4)
NULL | (5)
NULL | ()

SELECT o.order_id, json_agg(l ORDER BY line_no), jsonb_agg(l ORDER BY line_no) FROM orders o LEFT JOIN lines l ON l.order_id = o.order_id AND l.qty > 5 GROUP BY 1 ORDER BY 1 LIMIT 4
----
order_id:bigint | json_agg:json | jsonb_agg:jsonb
1 | [null] | [null]
2 | [{"order_id":2,"line_no":2,"product_id":1,"qty":7,"unit_price":5.00,"discount":0.125,"units":null}] | [{"qty": 7, "units": null, "line_no": 2, "discount": 0.125, "order_id": 2, "product_id": 1, "unit_price": 5.00}]
3 | [{"order_id":3,"line_no":4,"product_id":2,"qty":7,"unit_price":12.50,"discount":0.25,"units":2000000469}] | [{"qty": 7, "units": 2000000469, "line_no": 4, "discount": 0.25, "order_id": 3, "product_id": 2, "unit_price": 12.50}]
4 | [null] | [null]

SELECT order_id, (SELECT json_agg(s) FROM (SELECT line_no, qty FROM lines l WHERE l.order_id = o.order_id ORDER BY 1) s) FROM orders o ORDER BY 1 LIMIT 3
----
order_id:bigint | json_agg:json
1 | "[{\"line_no\":1,\"qty\":1}, \n {\"line_no\":2,\"qty\":1}]"
2 | "[{\"line_no\":1,\"qty\":1}, \n {\"line_no\":2,\"qty\":7}, \n {\"line_no\":3,\"qty\":-7}, \n {\"line_no\":4,\"qty\":1}]"
3 | "[{\"line_no\":1,\"qty\":-3}, \n {\"line_no\":2,\"qty\":0}, \n {\"line_no\":3,\"qty\":0}, \n {\"line_no\":4,\"qty\":7}]"

SELECT u.name, u.credit FROM unnest((SELECT array_agg(c) FROM customers c WHERE tier = 1)) u ORDER BY customer_id LIMIT 3
----
name:varchar | credit:numeric
"Acorn " | 2139.38
" Acorn" | 1298.39
Birch & Co | 1000.00

SELECT tier, ((array_agg(c ORDER BY customer_id))[1]).name FROM customers c GROUP BY 1 ORDER BY 1
----
tier:integer | name:varchar
1 | "Acorn "
2 | Quarry
3 | O'Clock Ltd
NULL | Acorn

SELECT (SELECT p FROM products p WHERE p.product_id = l.product_id ORDER BY p LIMIT 1).* FROM lines l ORDER BY order_id, line_no LIMIT 2
----
product_id:integer | title:varchar | category:varchar | price:numeric | weight:double | in_stock:boolean | launched:date
14 | Mallet | garden | 112.43 | 11.625 | t | 2023-09-27
14 | Mallet | garden | 112.43 | 11.625 | t | 2023-09-27

SELECT count(*) FROM (SELECT c FROM customers c UNION SELECT d FROM customers d) s
----
count:bigint
40

SELECT count(*) FROM customers a JOIN customers b ON a = b
----
count:bigint
40

SELECT rank() OVER (PARTITION BY (region, active) ORDER BY (tier, customer_id)) FROM customers ORDER BY customer_id LIMIT 5
----
rank:bigint
4
1
4
2
5

SELECT c::text, (c::text::customers).joined FROM customers c ORDER BY customer_id LIMIT 2
----
c:text | joined:date
(-7,Quarry,,2,,2284.32,t,2021-03-26) | 2021-03-26
(0,Prairie,south,2,,,f,2021-05-04) | 2021-05-04

SELECT c FROM customers c GROUP BY tier
----
error 42803

SELECT (c).nothing FROM customers c
----
error 42703

SELECT (tier).x FROM customers
----
error 42809

SELECT * FROM unnest(ARRAY[ROW(1, 'a'::text), ROW(2, 'b'::text)]) AS u(n int, s text)
----
n:integer | s:text
1 | a
2 | b

SELECT * FROM unnest(ARRAY[ROW(1, 2)]) u
----
error 42601

SELECT g FROM generate_series(1, 2) g(i)
----
g:integer
1
2

SELECT jsonb_each('{"a": 1, "b": [2]}'), generate_series(1, 3)
----
jsonb_each:record | generate_series:integer
(a,1) | 1
(b,[2]) | 2
NULL | 3

SELECT (jsonb_each_text(to_jsonb(p))).* FROM products p WHERE product_id = 1 ORDER BY 1
----
key:text | value:text
category | tools
in_stock | true
launched | 2024-02-04
price | 5.00
product_id | 1
title | Anvil
weight | 0

SELECT key, (SELECT count(*) FROM customers WHERE length(name) > 2 * length(key)) FROM products p, jsonb_each(to_jsonb(p)) GROUP BY key ORDER BY 1
----
key:text | count:bigint
category | 0
in_stock | 0
launched | 0
price | 4
product_id | 0
title | 4
weight | 1

SELECT (jsonb_populate_record(p, '{"title": "new", "price": 1.005}')).* FROM products p ORDER BY 1 LIMIT 2
----
product_id:integer | title:varchar | category:varchar | price:numeric | weight:double | in_stock:boolean | launched:date
1 | new | tools | 1.01 | 0 | t | 2024-02-04
2 | new | tools | 1.01 | -0 | f | 2024-02-23

SELECT count(*), count(e) AS matched FROM customers c LEFT JOIN json_populate_recordset(NULL::nothing, CASE WHEN tier = 1 THEN '[{}, {"id": 1}]'::json END) e ON true
----
count:bigint | matched:bigint
58 | 36

CREATE FUNCTION label_of(c customers) RETURNS text LANGUAGE sql AS $$ SELECT (c).name || '/' || c.tier $$
----
done CREATE

CREATE FUNCTION of_tier(t int) RETURNS SETOF customers LANGUAGE sql AS $$ SELECT * FROM customers WHERE tier = t $$
----
done CREATE

CREATE FUNCTION halves(n int, OUT whole int, OUT rest int) LANGUAGE sql AS $$ SELECT n / 2, n % 2 $$
----
done CREATE

SELECT label_of(t), t.region, halves(customer_id), (halves(customer_id)).rest FROM of_tier(1) t ORDER BY customer_id LIMIT 3
----
label_of:text | region:varchar | halves:record | rest:integer
Acorn /1 | north | (2,0) | 0
" Acorn/1" | east | (2,1) | 1
Birch & Co/1 | NULL | (3,0) | 0

SELECT (of_tier(2)).name ORDER BY 1 LIMIT 2
----
name:varchar
""
Ember

DROP FUNCTION label_of, of_tier, halves
----
done DROP
