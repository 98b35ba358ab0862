// Prints what postgres.js gets from the server that libpq's variables name.
import { pipeline } from 'node:stream/promises';
import postgres from 'postgres';
import { show } from './show.js';

const sql = postgres({ max: 1 });
await sql`CREATE TABLE notes (id serial PRIMARY KEY, title text UNIQUE, tags text[], body jsonb, at timestamptz, raw bytea)`;
const note = { tags: ['a', 'b c'], body: { n: [1] }, at: new Date(0), raw: Buffer.from('hi') };
show(await sql`INSERT INTO notes ${sql(['one', 'two'].map((title) => ({ title, ...note })))} RETURNING *`);
await pipeline(['three\n'], await sql`COPY notes (title) FROM STDIN`.writable());
const all = () => sql`SELECT * FROM notes WHERE id = ANY(${[1, 3]}) ORDER BY id`;
show(await all());
await sql`ALTER TABLE notes ADD stars integer DEFAULT 3`;
show(await all());
show((await all().describe()).columns.map(({ name, type }) => [name, type]));
show(
  await sql`SELECT column_name, udt_name, column_default FROM information_schema.columns
  WHERE table_name = ${'notes'} ORDER BY ordinal_position`,
);
await sql.begin(async (inside) => {
  await inside`UPDATE notes SET ${inside({ stars: 5 })} WHERE id IN ${inside([1, 2])}`;
  const repeat = inside.savepoint((nested) => nested`INSERT INTO notes (title) VALUES (${'one'})`);
  await repeat.catch((error) => show([error.code, error.table_name, error.constraint_name, error.detail]));
});
for await (const rows of sql`SELECT id, stars FROM notes ORDER BY id`.cursor(2)) show(rows);
await sql.end();
