CREATE TABLE ledger (id int, whole numeric(38,0), fine numeric(38,30), loose numeric, count bigint)
----
done CREATE

INSERT INTO ledger VALUES (1, 12345678901234567890123456789012345678, 0.5, 1e37, 9000000000000000000), (2, -98765432109876543210987654321098765432, -99999999.999999999999999999999999999999, -0.25, -100000000), (3, 2, 2, 2, 2), (4, NULL, 2.000000000000000000000000000001, NULL, NULL)
----
done INSERT 4

-- Numbers compare exactly, though no type holds them both.
SELECT id, whole > 1.5, whole <= -0.5, 2.5 < whole, whole = 2.5, whole <> 2.5, whole = 2.0, whole BETWEEN -0.5 AND 2.5 FROM ledger ORDER BY 1
----
id:integer | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
1 | t | f | t | f | t | f | f
2 | f | t | f | f | t | f | f
3 | t | f | f | f | t | t | t
4 | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT id, whole IN (0.5, 2), whole NOT IN (0.5, 1.5), whole IN (0.5, NULL), whole IN (fine, 0.5), whole IS DISTINCT FROM 0.5, fine < 1e20 FROM ledger ORDER BY 1
----
id:integer | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
1 | f | t | NULL | f | t | t
2 | f | t | NULL | f | t | t
3 | t | t | NULL | t | t | t
4 | NULL | NULL | NULL | NULL | t | t

SELECT id, whole > fine, whole = fine, whole > loose, fine >= count, fine = count, (whole, id) > (0.5, 0), CASE whole WHEN 0.5 THEN 'half' END FROM ledger ORDER BY 1
----
id:integer | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | case:text
1 | t | f | t | f | f | t | NULL
2 | f | f | f | t | f | f | NULL
3 | f | t | f | t | t | t | NULL
4 | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT a.id, b.id FROM ledger a JOIN ledger b ON a.whole = b.fine
----
id:integer | id:integer
3 | 3

SELECT id, whole IN (SELECT fine FROM ledger), fine NOT IN (SELECT whole FROM ledger WHERE id < 4), whole > ALL (SELECT fine FROM ledger) FROM ledger ORDER BY 1
----
id:integer | ?column?:boolean | ?column?:boolean | ?column?:boolean
1 | f | t | t
2 | f | t | f
3 | t | f | f
4 | NULL | t | NULL

SELECT max(id) FROM ledger WHERE id = 1 HAVING sum(whole) > 0.5
----
max:integer
1

SELECT id, whole > '0.5', whole < $1, whole IN ('0.5', '2'), whole > ALL (ARRAY[0.5, 2.5]), whole = ANY (ARRAY[0.5, 2]) FROM ledger ORDER BY 1
---- ["2.5"]
id:integer | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
1 | t | f | f | t | f
2 | f | t | f | f | f
3 | t | t | t | f | t
4 | NULL | NULL | NULL | NULL | NULL

SELECT whole > 1.5, whole > 2.5, whole >= 1.5, whole >= 2.5, whole < 1.5, whole < 2.5, whole <= 1.5, whole <= 2.5, -1.5 > -whole, -2.5 > -whole, -1.5 <= -whole, -2.5 <= -whole, -2.5 >= -whole, -2.5 < -whole FROM ledger WHERE id = 3
----
?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean | ?column?:boolean
t | f | t | f | f | t | f | t | t | f | f | t | f | t

DROP TABLE ledger
----
done DROP
