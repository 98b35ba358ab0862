CREATE ROLE giver
CREATE ROLE heir
CREATE SCHEMA early AUTHORIZATION giver CREATE VIEW seen AS SELECT id FROM things CREATE TABLE things (id serial PRIMARY KEY, n int CONSTRAINT positive CHECK (n > 0)) CREATE INDEX by_n ON things (n) CREATE SEQUENCE tickets GRANT SELECT, UPDATE ON things TO heir
CREATE SCHEMA wrong CREATE TABLE early.other (a int)
COMMENT ON INDEX early.by_n IS 'on n'
COMMENT ON CONSTRAINT things_pkey ON early.things IS 'the key'
COMMENT ON CONSTRAINT positive ON early.things IS 'above zero'
COMMENT ON TABLE nowhere.things IS 'none'
COMMENT ON SCHEMA nowhere IS 'none'
ALTER INDEX early.by_n RENAME TO things
ALTER INDEX early.by_n RENAME TO on_n
ALTER TABLE early.things RENAME CONSTRAINT things_pkey TO the_key
ALTER TABLE early.things RENAME CONSTRAINT positive TO above_zero
SELECT conname, obj_description(oid, 'pg_constraint') FROM pg_constraint WHERE conrelid = 'early.things'::regclass ORDER BY 1
SELECT obj_description('early.on_n'::regclass, 'pg_class'), 'early.the_key'::regclass::text
ALTER VIEW early.things RENAME TO other
ALTER VIEW early.seen RENAME TO shown
CREATE TYPE early.mood AS ENUM ('calm')
ALTER SCHEMA early RENAME TO late
SELECT pg_typeof('calm'::late.mood)::text
CREATE SCHEMA elsewhere
ALTER SEQUENCE late.things_id_seq SET SCHEMA elsewhere
ALTER TABLE late.things SET SCHEMA elsewhere
INSERT INTO elsewhere.things (n) VALUES (1)
SELECT *, pg_get_serial_sequence('elsewhere.things', 'id') FROM late.shown
ALTER TABLE elsewhere.things_id_seq OWNER TO giver
ALTER TABLE elsewhere.things_id_seq OWNER TO heir
ALTER TABLE elsewhere.things OWNER TO heir
ALTER TYPE late.mood OWNER TO giver
SELECT nspname, relname, pg_get_userbyid(relowner) FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname IN ('late', 'elsewhere') ORDER BY 1, 2
GRANT USAGE ON SCHEMA late TO heir
SET ROLE heir
SELECT nextval('late.tickets')
ALTER SEQUENCE late.tickets OWNER TO heir
RESET ROLE
GRANT USAGE ON ALL SEQUENCES IN SCHEMA late TO heir
GRANT INSERT ON SEQUENCE late.tickets TO heir
ALTER DEFAULT PRIVILEGES IN SCHEMA late GRANT SELECT ON SEQUENCES TO heir
CREATE SEQUENCE late.stubs
REVOKE ALL ON TYPE late.mood FROM PUBLIC
SET ROLE heir
SELECT nextval('late.tickets'), has_sequence_privilege('late.stubs', 'select'), has_sequence_privilege('late.stubs', 'usage')
SELECT setval('late.tickets', 9)
SELECT last_value FROM late.tickets
CREATE TEMP TABLE moods (m late.mood)
RESET ROLE
DROP ROLE giver
REASSIGN OWNED BY giver TO heir
DROP OWNED BY giver
DROP ROLE giver
DROP OWNED BY heir
ALTER SEQUENCE late.stubs OWNER TO heir
DROP OWNED BY heir
DROP ROLE heir
SELECT count(*) FROM pg_namespace WHERE nspname = 'late'
DROP SCHEMA elsewhere
CREATE ROLE visitor
GRANT CREATE ON DATABASE main TO visitor
REVOKE TEMPORARY ON DATABASE main FROM PUBLIC
SET ROLE visitor
CREATE SCHEMA visited
CREATE TEMP TABLE scratch (n int)
RESET ROLE
ALTER SCHEMA visited OWNER TO CURRENT_USER
DROP OWNED BY visitor
SELECT has_database_privilege('visitor', 'main', 'create'), pg_get_userbyid(nspowner) FROM pg_namespace WHERE nspname = 'visited'
GRANT TEMPORARY ON DATABASE main TO PUBLIC
DROP SCHEMA visited
DROP ROLE visitor
CREATE EXTENSION IF NOT EXISTS plpgsql WITH SCHEMA pg_catalog
COMMENT ON EXTENSION plpgsql IS 'PL/pgSQL procedural language'
