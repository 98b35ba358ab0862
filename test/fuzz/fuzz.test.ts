import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startClusters } from '../corpus/clusters.ts';
import { startServers } from '../corpus/servers.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { fuzzQueries } from './fuzz-queries.ts';
import { fuzzWrites } from './fuzz-writes.ts';
import { DEFINITIONS } from './generate/schema.ts';

/** `npm run fuzz` sets this for a longer run, which prints as it goes. */
const long = process.env.COLONNADE_FUZZ && JSON.parse(process.env.COLONNADE_FUZZ);
const report = (line) => long && process.stderr.write(`${line}\n`);
const timeout = long ? { timeout: 0 } : {};
const WORLDS_AT_ONCE = 3;
/** Without its operators on the search path, PostgreSQL compares a `citext` as text. */
const forPostgres = (sql: string) => sql.replace('EXTENSION citext', '$& SCHEMA pg_catalog');

describe.skipIf(!postgresInstalled)('agreement with PostgreSQL', () => {
  let clusters;
  let postgres;
  let clients = [];
  beforeAll(async () => {
    [clusters, postgres] = await Promise.all([startClusters(), startPostgres()]);
    const types = { getTypeParser: () => (text) => text };
    const options = { host: '127.0.0.1', port: postgres.port, user: 'postgres', types };
    clients = Array.from({ length: WORLDS_AT_ONCE }, () => new pg.Client(options));
    await Promise.all(clients.map((client) => client.connect()));
    for (const sql of DEFINITIONS) {
      await postgres.client.query(forPostgres(sql));
      await clusters.execute(sql);
    }
  });
  afterAll(async () => {
    await Promise.all(clients.map((client) => client.end()));
    await Promise.all([clusters?.stop(), postgres?.stop()]);
  });

  async function run(fuzz, count, servers = clients.map((client) => ({ clusters, postgres: client }))) {
    const { failures, ...tally } = await fuzz(servers, { count, seed: 1, maxFailures: 1, report, ...long });
    report(JSON.stringify({ ...tally, failures: failures.length }));
    expect(failures.length, long ? 'see above' : failures[0]).toBe(0);
    return tally;
  }

  test('random queries', timeout, async () => {
    const { same, withRows } = await run(fuzzQueries, 200);
    // Agreement on empty results alone would show little.
    expect(withRows).toBeGreaterThan(same / 2);
  });

  test.runIf(long)('random reads of foreign tables', timeout, async () => {
    const foreign = await startServers();
    onTestFinished(foreign.stop);
    for (const sql of DEFINITIONS) await foreign.inPostgres(forPostgres(sql));
    await run(fuzzQueries, 200, [{ clusters, postgres: clients[0], foreign }]);
  });

  test('random writes', timeout, async () => {
    const { same, errors } = await run(fuzzWrites, 150);
    expect(errors).toBeLessThan(same / 2);
  });
});
