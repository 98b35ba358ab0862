CREATE TABLE stock (sku text PRIMARY KEY, version int)
----
done CREATE

INSERT INTO stock VALUES ('bolt', 10), ('nut', 20)
----
done INSERT 2

-- A key may come again until a row with it has been written.
INSERT INTO stock VALUES ('bolt', 7), ('nut', 1), ('bolt', 9) ON CONFLICT (sku) DO UPDATE SET version = excluded.version WHERE excluded.version > stock.version
----
done INSERT 0

INSERT INTO stock VALUES ('bolt', 7), ('pin', 1), ('bolt', 11), ('nut', 2), ('nut', 3) ON CONFLICT (sku) DO UPDATE SET version = excluded.version WHERE excluded.version > stock.version RETURNING *
---- unordered
sku:text | version:integer
bolt | 11
pin | 1

INSERT INTO stock VALUES ('bolt', 12), ('bolt', 7) ON CONFLICT (sku) DO UPDATE SET version = excluded.version WHERE excluded.version > stock.version
----
error 21000

INSERT INTO stock VALUES ('rivet', 1), ('rivet', 1) ON CONFLICT (sku) DO UPDATE SET version = 0 WHERE false
----
error 21000

INSERT INTO stock SELECT 'nut', n FROM generate_series(1, 3000) n ORDER BY n DESC ON CONFLICT (sku) DO UPDATE SET version = -1 WHERE excluded.version = 1
----
done INSERT 1

SELECT * FROM stock ORDER BY 1
----
sku:text | version:integer
bolt | 11
nut | -1
pin | 1

DROP TABLE stock
----
done DROP
