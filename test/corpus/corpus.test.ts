import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { startCluster, temporaryDirectory } from '../support/cluster.ts';
import { runsLong, runsQuick } from '../support/depth.ts';
import { pyicebergInstalled } from '../support/iceberg.ts';
import { mariaDbInstalled } from '../support/mariadb.ts';
import { connectPg, postgresUrl } from '../support/postgres-clients.ts';
import { s3Installed } from '../support/s3.ts';
import { startClusters } from './clusters.ts';
import { startWarehouse } from './iceberg-tables.ts';
import { FILES_LAYOUT, FOREIGN_LAYOUTS, ICEBERG_LAYOUT, LAYOUTS, ODBC_LAYOUT, PARTITIONED_LAYOUT } from './layouts.ts';
import { stepsFor, stored } from './placement.ts';
import { difference, runOnColonnade, runOnPostgres } from './results.ts';
import { type Case, SCRIPTS } from './script.ts';
import { serversInstalled, startBucket, startErp, startServers } from './servers.ts';
import { SHARED_TABLE, TABLES } from './tables.ts';

/** A case of a script that writes may need those before it. Otherwise a layout matters only to what reads rows. */
function dependsOnLayout(cases: Case[]): Case[] {
  const reading = cases.filter(({ sql, expected }) => SHARED_TABLE.test(sql) && !/^(42|0A)/.test(expected.code));
  return reading.length > 0 && cases.some(({ expected }) => expected.kind === 'done') ? cases : reading;
}

/** Each query asks a server that may be emulated, or opens many files. `npm run test:files` runs the other scripts too. */
const QUICK_OVER_FILES = /^joins\.sql$/;

const folder = temporaryDirectory();
const dataSources = join(folder, 'odbc.ini');
/** The layouts that have a server to themselves. */
const OUTSIDE = new Map([
  [FILES_LAYOUT, { isInstalled: s3Installed, start: startBucket }],
  [ICEBERG_LAYOUT, { isInstalled: pyicebergInstalled, start: () => startWarehouse(ICEBERG_LAYOUT, folder) }],
  [ODBC_LAYOUT, { isInstalled: mariaDbInstalled, start: () => startErp(dataSources) }],
]);

let clusters;
let servers;
beforeAll(async () => {
  vi.stubEnv('ODBCINI', dataSources);
  clusters = await startClusters([`file_roots=${folder}`]);
});
afterAll(async () => {
  await Promise.all([clusters?.stop(), servers?.stop()]);
  rmSync(folder, { recursive: true });
});

for (const [index, layout] of [...LAYOUTS, PARTITIONED_LAYOUT, ...FOREIGN_LAYOUTS, ...OUTSIDE.keys()].entries()) {
  if (!(index === 0 ? runsQuick : runsLong)) continue;
  const isForeign = FOREIGN_LAYOUTS.includes(layout);
  const outside = OUTSIDE.get(layout);
  describe.skipIf((isForeign && !serversInstalled) || outside?.isInstalled === false)(layout.name, () => {
    let session;
    let own;
    beforeAll(async () => {
      if (isForeign) servers ??= await startServers();
      own = await outside?.start();
      const tables = TABLES.map((table) => [table, layout.tables[table.name] ?? stored()]);
      session = await clusters.load(layout.cluster, `layout_${index}`, tables, own ?? servers);
    });
    afterAll(() => Promise.all([session?.close(), own?.stop()]));

    for (const script of SCRIPTS) {
      if (outside && !process.env.ALL_FILES && !QUICK_OVER_FILES.test(script.name)) continue;
      for (const item of index === 0 ? script.cases : dependsOnLayout(script.cases)) {
        test(`${script.name}: ${item.name}`, async () => {
          const actual = await runOnColonnade(session, item.sql, item.parameters);
          const problem = difference(item.expected, actual, { ordered: item.ordered, exactText: true });
          expect(problem, problem).toBeUndefined();
        });
      }
    }
  });
}

describe.runIf(runsLong)('the PostgreSQL protocol gives what gRPC does', () => {
  let session;
  let client;
  let other;
  beforeAll(async () => {
    const tables = TABLES.map((table) => [table, stored()]);
    session = await clusters.load('one', 'by_grpc', tables);
    const types = { getTypeParser: () => (text) => text };
    // Scripts make schemas and read the catalog, so two that run at once need a database each.
    other = await startCluster({ nodes: 1 });
    client = await connectPg(postgresUrl(other.nodes[0].url), { types, options: '-c search_path=by_postgres' });
    await client.query('CREATE SCHEMA by_postgres');
    for (const { sql } of TABLES.flatMap((table) => stepsFor(table, stored()))) await client.query(sql);
  });
  afterAll(async () => {
    await Promise.all([session?.close(), client?.end()]);
    await other?.stop();
  });

  test.for(SCRIPTS)('$name', async ({ cases }) => {
    for (const { sql, parameters, ordered } of cases) {
      const [byPostgres, byGrpc] = await Promise.all([
        runOnPostgres(client, sql, parameters),
        runOnColonnade(session, sql, parameters),
      ]);
      expect.soft(difference(byPostgres, byGrpc, { ordered, exactText: true }), sql).toBeUndefined();
    }
  });
});
