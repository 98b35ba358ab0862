// Prints what Drizzle and drizzle-kit get from the server that libpq's variables name.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { eq } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import * as schema from './drizzle/schema.js';
import { show } from './show.js';

const { PGUSER, PGPASSWORD, PGHOST, PGPORT, PGDATABASE } = process.env;
const url = `postgres://${PGUSER}:${encodeURIComponent(PGPASSWORD)}@${PGHOST}:${PGPORT}/${PGDATABASE}`;
const cwd = import.meta.dirname;

function kit(words, env = {}) {
  const program = ['node_modules/drizzle-kit/bin.cjs', ...words, '--dialect=postgresql', `--url=${url}`];
  const output = execFileSync(process.execPath, program, { cwd, env: { ...process.env, ...env }, encoding: 'utf8' });
  // Its progress is drawn over and over, in brackets.
  return output.split('\n').filter((line) => !/\[.\] (Pulling|\d)/u.test(line));
}

const push = (env) => show(kit(['push', '--schema=drizzle/schema.js', '--force', '--verbose'], env));

push();
const db = drizzle(new pg.Pool(), { schema });
const { users, posts } = schema;
await db.transaction(async (inside) => {
  const [{ id }] = await inside.insert(users).values({ email: 'ada@example.com' }).returning();
  await inside
    .insert(posts)
    .values(['one', 'two'].map((title) => ({ author: id, title, tags: [title], price: '1.5' })));
});
push({ CHANGED: 'yes' });
await db.update(users).set({ rank: 'owner' }).where(eq(users.id, 1));
show(await db.query.users.findMany({ columns: { email: true, rank: true }, with: { posts: { orderBy: posts.id } } }));
show(await db.query.posts.findFirst({ orderBy: posts.id, with: { user: { columns: { email: true } } } }));
await db.$client.end();

const out = mkdtempSync(join(tmpdir(), 'colonnade-drizzle-'));
try {
  kit(['pull', `--out=${relative(cwd, out)}`]);
  // Its tables come in no fixed order.
  show(
    readFileSync(join(out, 'schema.ts'), 'utf8')
      .replace(/^import .*/gm, '')
      .split('\n\n')
      .map((part) => part.trim())
      .sort(),
  );
} finally {
  rmSync(out, { recursive: true });
}
