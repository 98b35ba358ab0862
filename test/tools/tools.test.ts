// Real drivers and ORMs create a schema, read it back, change it and query it. Each must see what it sees on PostgreSQL.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { JAVA, noAsyncpg, noJdbc, noNodeTools, noSqlAlchemy, PYTHON } from '../postgres/installed.ts';
import { succeed } from '../support/cluster.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { psql, run } from '../support/postgres-clients.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';

const TOOLS: [name: string, missing: boolean, program: string[], file: string][] = [
  ['asyncpg', noAsyncpg, [PYTHON], 'with_asyncpg.py'],
  ['sqlalchemy', noSqlAlchemy, [PYTHON], 'with_sqlalchemy.py'],
  ['jdbc', noJdbc, JAVA, 'Migrations.java'],
  ...['knex', 'kysely', 'drizzle', 'postgres-js', 'sequelize', 'typeorm'].map((name): (typeof TOOLS)[number] => [
    name,
    noNodeTools,
    [process.execPath],
    `with-${name}.js`,
  ]),
];

describe.skipIf(!postgresInstalled)('tools', () => {
  let both: Both;
  beforeAll(async () => {
    both = await startBoth();
  });
  afterAll(() => both?.stop());

  for (const [name, missing, program, file] of TOOLS) {
    test.skipIf(missing)(name, async () => {
      const PGDATABASE = name.replace('-', '_');
      for (const verb of ['create', 'release']) await succeed([verb, PGDATABASE, '--url', both.cluster.url]);
      await psql(both.theirs, `CREATE DATABASE ${PGDATABASE}`);
      const words = [...program, join(import.meta.dirname, file)];
      const [ours, theirs] = await both.onBoth((url) => run(url, words, { env: { PGDATABASE } }));
      expect(theirs.status, theirs.stderr).toBe(0);
      expect(ours.stderr).toBe(theirs.stderr);
      expect(ours.stdout).toBe(theirs.stdout);
    });
  }
});
