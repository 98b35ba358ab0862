import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startClusters } from '../corpus/clusters.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { fuzz } from './fuzz.ts';

/** `npm run fuzz` sets this for a longer run. */
const long = process.env.COLONNADE_FUZZ && JSON.parse(process.env.COLONNADE_FUZZ);
const options = { count: 300, seed: 1, maxFailures: 1, ...long };

describe.skipIf(!postgresInstalled)('random queries', () => {
  let clusters;
  let postgres;
  beforeAll(async () => {
    [clusters, postgres] = await Promise.all([startClusters(), startPostgres()]);
    await postgres.client.query("SET statement_timeout = '1s'; SET jit = off");
  });
  afterAll(() => Promise.all([clusters?.stop(), postgres?.stop()]));

  test(`${options.count} from seed ${options.seed} agree with PostgreSQL`, long ? { timeout: 0 } : {}, async () => {
    const report = (line) => long && process.stderr.write(`${line}\n`);
    const { failures, ...tally } = await fuzz({ clusters, postgres: postgres.client }, { ...options, report });
    report(JSON.stringify(tally));
    expect.soft(long ? failures.length : failures).toEqual(long ? 0 : []);
    // Agreement on empty results alone would show little.
    expect(tally.withRows).toBeGreaterThan(tally.same / 2);
  });
});
