-- An array's default fills the rows that there are.
CREATE TABLE stock (sku text PRIMARY KEY, version int)
----
done CREATE

INSERT INTO stock VALUES ('bolt', 1), ('nut', 2), ('pin', 3)
----
done INSERT 3

ALTER TABLE stock ADD bins int[] NOT NULL DEFAULT '{}', ADD names text[] DEFAULT ARRAY['a "long" name, with a comma', NULL, 'NULL'], ADD seen timestamptz[] DEFAULT '{2020-02-03 04:05+06}', ADD rates numeric[] DEFAULT '{1.5,2}'
----
done ALTER

INSERT INTO stock VALUES ('washer', 1, '{4}', NULL)
----
done INSERT 1

UPDATE stock SET bins = bins || version WHERE sku = 'bolt'
----
done UPDATE 1

ALTER TABLE stock ALTER names DROP DEFAULT
----
done ALTER

SELECT * FROM stock ORDER BY 1
----
sku:text | version:integer | bins:integer[] | names:text[] | seen:timestamptz[] | rates:numeric[]
bolt | 1 | {1} | {"a \"long\" name, with a comma",NULL,"NULL"} | {"2020-02-02 22:05:00+00"} | {1.5,2}
nut | 2 | {} | {"a \"long\" name, with a comma",NULL,"NULL"} | {"2020-02-02 22:05:00+00"} | {1.5,2}
pin | 3 | {} | {"a \"long\" name, with a comma",NULL,"NULL"} | {"2020-02-02 22:05:00+00"} | {1.5,2}
washer | 1 | {4} | NULL | {"2020-02-02 22:05:00+00"} | {1.5,2}

SELECT names, bins FROM stock WHERE sku = 'pin'
----
names:text[] | bins:integer[]
{"a \"long\" name, with a comma",NULL,"NULL"} | {}

SELECT count(names), count(*) FILTER (WHERE bins = '{}'), max(names[1]) FROM stock WHERE names IS NOT NULL
----
count:bigint | count:bigint | max:text
3 | 2 | a "long" name, with a comma

DROP TABLE stock
----
done DROP
