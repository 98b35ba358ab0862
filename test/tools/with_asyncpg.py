"""Prints what asyncpg gets from the server that libpq's variables name."""
import asyncio
import datetime
import decimal

import asyncpg

FIELDS = ("sqlstate", "schema_name", "table_name", "column_name", "constraint_name", "data_type_name")


async def types(db):
    for name in ("oid", "oid[]", "name", "name[]", '"char"', "regclass", "regtype", "int2[]", "varchar[]", "mood[]"):
        print(name, [type.name for type in (await db.prepare(f"SELECT $1::{name}")).get_parameters()])
    print(await db.fetch("SELECT typname FROM pg_type WHERE oid = ANY($1::oid[]) ORDER BY 1", [23, 25]))
    print(await db.fetch("SELECT oid FROM pg_type WHERE typname = ANY($1) OR oid = $2 ORDER BY 1", ["bool"], 17))
    print(await db.fetch("SELECT typname FROM pg_type WHERE oid = ANY($1::regtype[]) ORDER BY 1", ["int", "mood"]))
    print(await db.fetchval("SELECT relname FROM pg_class WHERE oid = $1::regclass", "guests"))
    print(await db.fetchrow("SELECT $1::spot, $2::stars, $3::mood[], $4::int4range", (1, "a"), 3, ["calm"], (1, 4)))


async def errors(db):
    for sql in (
        "INSERT INTO guests (id, name) VALUES (1, 'again')",
        "INSERT INTO guests (id) VALUES (9)",
        "INSERT INTO guests (id, name, owes) VALUES (9, 'x', -1)",
        "INSERT INTO guests (id, name, host) VALUES (9, 'x', 8)",
        "UPDATE guests SET name = NULL",
        "DELETE FROM guests WHERE id = 1",
        "ALTER TABLE guests ADD CHECK (id > 1)",
        "ALTER TABLE guests ALTER host SET NOT NULL",
        "ALTER TABLE guests ADD UNIQUE (owes)",
        "SELECT 6::stars",
    ):
        try:
            await db.execute(sql)
        except asyncpg.PostgresError as error:
            print([getattr(error, field) for field in FIELDS])


async def main():
    pool = await asyncpg.create_pool(min_size=1, max_size=1)
    await pool.execute("""
        CREATE TYPE mood AS ENUM ('calm', 'cross');
        CREATE TYPE spot AS (floor integer, room text);
        CREATE DOMAIN stars AS integer CHECK (VALUE <= 5);
        CREATE TABLE guests (id integer PRIMARY KEY, name text NOT NULL, tags text[], mood mood, came timestamptz,
          owes numeric(8,2) DEFAULT 0 CHECK (owes >= 0), notes jsonb, host integer REFERENCES guests)""")
    came = datetime.datetime(2025, 3, 1, 12, tzinfo=datetime.timezone.utc)
    await pool.executemany(
        "INSERT INTO guests VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        [(1, "Ada", ["a", None], "calm", came, decimal.Decimal("1.50"), '{"a": 1}', None), (2, "Bo", [], None, None, 0, None, 1)],
    )
    async with pool.acquire() as db:
        print(await db.copy_records_to_table("guests", records=[(3, "Cy")], columns=["id", "name"]))
        await types(db)
        await errors(db)
        print(await db.fetchval("SELECT pg_advisory_lock(hashtext($1))", "guests"))
        # The driver prepares a statement again when it is told that its columns have changed.
        for change in ("ADD age integer DEFAULT 7", "ALTER age TYPE bigint", "DROP tags"):
            print(await db.fetch("SELECT * FROM guests WHERE id = ANY($1) ORDER BY id", [1, 3]))
            await db.execute(f"ALTER TABLE guests {change}")
        async with db.transaction():
            print([row["name"] async for row in db.cursor("SELECT name FROM guests ORDER BY id", prefetch=2)])
    print(await pool.fetchval("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"))
    await pool.close()


asyncio.run(main())
