-- One of everything that both servers have. The roles `clerk` and `auditors` exist already.
CREATE EXTENSION citext;
CREATE EXTENSION postgres_fdw;
CREATE SCHEMA shop;
CREATE SCHEMA "Odd schema" AUTHORIZATION clerk;
COMMENT ON SCHEMA shop IS 'what is sold';

CREATE COLLATION shop.german (provider = icu, locale = 'de');
CREATE TYPE shop.mood AS ENUM ('low', 'it''s fine', 'high');
CREATE DOMAIN shop.amount AS numeric(10,2) NOT NULL DEFAULT 0 CONSTRAINT not_negative CHECK (VALUE >= 0);
CREATE DOMAIN shop.small_amount AS shop.amount CHECK (VALUE < 100);
CREATE TYPE shop.address AS (street text, zip varchar(5), feeling shop.mood);
COMMENT ON TYPE shop.mood IS 'how it went';
CREATE SEQUENCE shop.tickets AS integer START 10 INCREMENT 5 MAXVALUE 1000 CYCLE;
SELECT nextval('shop.tickets');

CREATE FUNCTION shop.taxed(price numeric, rate numeric DEFAULT 0.2) RETURNS numeric IMMUTABLE STRICT RETURN price * (1 + rate);
CREATE FUNCTION shop.joined(text, text) RETURNS text LANGUAGE sql IMMUTABLE AS $$ SELECT coalesce($1 || ',', '') || $2 $$;
CREATE AGGREGATE shop.listed(text) (SFUNC = shop.joined, STYPE = text);

CREATE TABLE shop.kinds (
  a boolean, b smallint, c integer NOT NULL, d bigint, e real, f double precision, g numeric(10,2), h text COLLATE "C",
  i varchar(20), j char(3), k date, l time(2), m timetz, n timestamp(3), o timestamptz, p interval, q uuid, r bytea,
  s json, t jsonb, u integer[], v text[], w inet, x cidr, y macaddr, z money, span int4range, days daterange,
  place point, words tsvector, moods shop.mood[]
);
INSERT INTO shop.kinds VALUES
  (true, 1, 2, 3, 0.1, 1e-300, 12.5, E'tab\there\nand \\ there', 'é', 'ab', '2024-02-29', '12:30:01.25', '01:02:03+04',
   '2024-01-01 01:02:03.456', '2024-06-01 12:00+02', '1 year 2 days 03:00', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\x00ff',
   '{"b": 1,  "a": 2}', '{"b": [1, null]}', '{{1,2},{3,NULL}}', '{"a b",""}', '10.0.0.1/8', '10.0.0.0/8', '08:00:2b:01:02:03',
   12.34, '[1,5)', '[2024-01-01,)', '(1,2)', 'a b', '{low,high}');
INSERT INTO shop.kinds (c, e, f, k) VALUES (0, 'NaN', '-Infinity', 'infinity');

CREATE TABLE shop.customers (
  id integer GENERATED ALWAYS AS IDENTITY (START WITH 100) PRIMARY KEY,
  gone text,
  email citext NOT NULL UNIQUE,
  name text COLLATE shop.german CHECK (name <> ''),
  home shop.address,
  mood shop.mood DEFAULT 'low',
  credit shop.small_amount,
  ticket integer DEFAULT nextval('shop.tickets')
) WITH (fillfactor = 70);
ALTER TABLE shop.customers DROP COLUMN gone;
ALTER TABLE shop.customers ALTER name SET STATISTICS 200, ALTER name SET STORAGE EXTERNAL, REPLICA IDENTITY FULL;
COMMENT ON TABLE shop.customers IS E'two\nlines';
COMMENT ON COLUMN shop.customers.email IS 'it''s unique';
INSERT INTO shop.customers (email, name, home, credit)
  SELECT 'User' || n || '@example.com', 'Ä' || n, ROW('Main, "St"', n::text, 'high')::shop.address, n FROM generate_series(1, 40) n;

CREATE TABLE shop.orders (
  id bigserial,
  day date NOT NULL,
  customer integer REFERENCES shop.customers ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
  price shop.amount CONSTRAINT bounded CHECK (price < 1000),
  PRIMARY KEY (id, day)
) PARTITION BY RANGE (day);
CREATE TABLE shop.orders_2023 PARTITION OF shop.orders FOR VALUES FROM (MINVALUE) TO ('2024-01-01');
CREATE TABLE shop.orders_2024 PARTITION OF shop.orders FOR VALUES FROM ('2024-01-01') TO ('2025-01-01') PARTITION BY HASH (id);
CREATE TABLE shop.orders_2024_even PARTITION OF shop.orders_2024 FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE shop.orders_2024_odd PARTITION OF shop.orders_2024 FOR VALUES WITH (MODULUS 2, REMAINDER 1);
CREATE TABLE shop.orders_later PARTITION OF shop.orders DEFAULT;
CREATE INDEX orders_by_customer ON shop.orders (customer);
INSERT INTO shop.orders (day, customer, price) SELECT date '2023-06-01' + 7 * n, 100 + n % 40, n FROM generate_series(1, 120) n;

CREATE TABLE shop.lines (
  order_id bigint, day date, position smallint, quantity integer NOT NULL DEFAULT 1, each numeric(8,2), note text,
  total numeric(12,2) GENERATED ALWAYS AS (quantity * each) STORED,
  CONSTRAINT one_line UNIQUE NULLS NOT DISTINCT (order_id, position) INCLUDE (note),
  FOREIGN KEY (order_id, day) REFERENCES shop.orders MATCH FULL ON UPDATE CASCADE
);
INSERT INTO shop.lines (order_id, day, position, quantity, each) SELECT id, day, 1, id % 5, price FROM shop.orders;
ALTER TABLE shop.lines ADD CONSTRAINT some_quantity CHECK (quantity > 0) NOT VALID;
DELETE FROM shop.lines WHERE quantity = 0;
CREATE INDEX lines_by_note ON shop.lines (lower(note) text_pattern_ops, quantity DESC NULLS LAST) WHERE note IS NOT NULL;
CREATE INDEX lines_by_day ON shop.lines USING brin (day) WITH (pages_per_range = 16);
CREATE UNIQUE INDEX lines_in_order ON shop.lines (day, order_id, position);
ALTER TABLE shop.lines CLUSTER ON lines_in_order;
COMMENT ON INDEX shop.lines_by_day IS 'rough';
COMMENT ON CONSTRAINT one_line ON shop.lines IS 'no twins';
CREATE STATISTICS shop.line_sizes (ndistinct) ON quantity, each FROM shop.lines;

CREATE TABLE regions (code text, "Two words" text) PARTITION BY LIST (lower(code));
CREATE TABLE regions_north PARTITION OF regions FOR VALUES IN ('no', 'se', NULL);
INSERT INTO regions VALUES ('NO', 'a'), (NULL, 'b');
CREATE TABLE "Odd schema"."Base" ("order" integer NOT NULL CHECK ("order" > 0), made timestamptz DEFAULT now());
CREATE TABLE "Odd schema".child (extra text) INHERITS ("Odd schema"."Base");
ALTER TABLE "Odd schema".child OWNER TO clerk;
INSERT INTO "Odd schema"."Base" VALUES (1, '2024-01-01');
INSERT INTO "Odd schema".child VALUES (2, '2024-01-02', 'x');
CREATE UNLOGGED TABLE scratch (id integer GENERATED BY DEFAULT AS IDENTITY, parent integer, UNIQUE (id) DEFERRABLE);

CREATE VIEW shop.a_summary WITH (security_barrier) AS
  SELECT c.id, c.name, shop.taxed(sum(o.price)) AS spent, shop.listed(o.id::text) IS NULL AS idle
  FROM shop.customers c LEFT JOIN shop.orders o ON o.customer = c.id GROUP BY c.id;
CREATE VIEW shop.cheerful AS SELECT id, email, mood FROM shop.customers WHERE mood = 'high' WITH LOCAL CHECK OPTION;
CREATE MATERIALIZED VIEW shop.z_days AS SELECT day, count(*) AS orders FROM shop.orders GROUP BY day;
CREATE UNIQUE INDEX ON shop.z_days (day);
CREATE MATERIALIZED VIEW shop.busiest AS SELECT max(orders) AS most FROM shop.z_days;
CREATE MATERIALIZED VIEW shop.unfilled AS SELECT 1 AS one WITH NO DATA;
CREATE FUNCTION shop.customers_in(wanted shop.mood) RETURNS SETOF shop.customers STABLE
  BEGIN ATOMIC SELECT * FROM shop.customers WHERE mood = wanted; END;
CREATE FUNCTION shop.split(whole integer, OUT half integer, OUT rest integer) LANGUAGE sql AS 'SELECT whole / 2, whole % 2';
COMMENT ON FUNCTION shop.split IS 'in two';

CREATE SERVER elsewhere FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '1', dbname 'none');
CREATE USER MAPPING FOR clerk SERVER elsewhere OPTIONS (user 'someone');
CREATE FOREIGN TABLE shop.far (id integer OPTIONS (column_name 'key') NOT NULL, note text) SERVER elsewhere OPTIONS (table_name 'near');
CREATE PUBLICATION sales FOR TABLE shop.customers, shop.orders WITH (publish = 'insert, update');

GRANT USAGE ON SCHEMA shop TO clerk, auditors;
GRANT SELECT, INSERT ON shop.orders TO clerk;
GRANT SELECT ON shop.orders, shop.a_summary TO auditors;
GRANT USAGE ON SEQUENCE shop.tickets TO clerk;
REVOKE EXECUTE ON FUNCTION shop.split FROM PUBLIC;
GRANT EXECUTE ON FUNCTION shop.split TO clerk;
REVOKE USAGE ON TYPE shop.address FROM PUBLIC;
ALTER DEFAULT PRIVILEGES IN SCHEMA shop GRANT SELECT ON TABLES TO auditors;

CREATE TABLE shop.diaries (id integer, author name, entry text);
ALTER TABLE shop.diaries ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own ON shop.diaries TO clerk, auditors USING (author = current_user) WITH CHECK (id > 0);
CREATE POLICY known ON shop.diaries AS RESTRICTIVE FOR SELECT USING (EXISTS (SELECT FROM shop.orders WHERE diaries.id > 0));
COMMENT ON POLICY own ON shop.diaries IS 'by name';
GRANT SELECT (id, author), UPDATE (entry) ON shop.diaries TO auditors;
GRANT INSERT ON shop.diaries TO clerk WITH GRANT OPTION;
SET ROLE clerk;
GRANT INSERT ON shop.diaries TO auditors;
RESET ROLE;
