// The results in the scripts are PostgreSQL's. With `--update`, this records them.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { stepsFor, stored } from './placement.ts';
import { runOnPostgres } from './results.ts';
import { SCRIPTS, writeCase } from './script.ts';
import { TABLES } from './tables.ts';

/** PostgreSQL's view is not live, so a script refreshes one before it reads it by name. */
const LIVE = " WITH (refresh = 'always')";

describe.skipIf(!postgresInstalled)('the corpus on PostgreSQL', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
    for (const { sql } of TABLES.flatMap((table) => stepsFor(table, stored()))) await postgres.client.query(sql);
  });
  afterAll(() => postgres?.stop());

  test.for(SCRIPTS)('$name', async ({ path, cases }) => {
    const { client } = postgres;
    const recorded = [];
    for (const item of cases) {
      if (item.refused) await client.query('BEGIN');
      const result = await runOnPostgres(client, item.sql.replace(LIVE, ''), item.parameters);
      if (item.refused) {
        await client.query('ROLLBACK');
        expect.soft(result.kind === 'error' ? result.message : 'runs', item.sql).toBe('runs');
      }
      recorded.push(writeCase(item, result));
    }
    await expect(`${recorded.join('\n\n')}\n`).toMatchFileSnapshot(path);
  });
});
