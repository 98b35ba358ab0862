CREATE ROLE readers;
CREATE USER ann PASSWORD 'ann';
GRANT readers TO ann;
CREATE SCHEMA shop;
CREATE SCHEMA vault;
GRANT USAGE ON SCHEMA shop TO readers;
CREATE TABLE kinds (
  a boolean, b smallint, c integer NOT NULL, d bigint, e real, f double precision, g numeric, h numeric(10,2), i text,
  j varchar(20), k varchar, l char(3), m date, n time, o time(2), p timestamp, q timestamp(3), r timestamptz, s interval,
  t uuid, u bytea, v json, w integer[], x varchar(5)[]
);
CREATE TABLE items (
  id integer PRIMARY KEY,
  gone text,
  code text NOT NULL UNIQUE,
  stock integer DEFAULT 0 CONSTRAINT in_stock CHECK (stock >= 0),
  added timestamptz DEFAULT now()
);
ALTER TABLE items DROP COLUMN gone;
CREATE INDEX items_by_stock ON items (stock, added);
CREATE TABLE shop.orders (day date, number bigint GENERATED ALWAYS AS IDENTITY (START WITH 5), item integer, PRIMARY KEY (number, day));
CREATE UNIQUE INDEX one_a_day ON shop.orders (item, day);
CREATE TABLE "Odd name" ("order" integer PRIMARY KEY, "Two words" text);
CREATE TABLE vault.secrets (secret text);
CREATE VIEW stocked AS SELECT id, code FROM items WHERE stock > 0;
GRANT SELECT ON shop.orders TO readers;
GRANT SELECT, INSERT ON items TO ann;
INSERT INTO items (id, code) VALUES (1, 'a'), (23, 'b'), (25, 'c')
