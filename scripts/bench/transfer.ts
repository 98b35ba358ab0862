import { connect } from '@colonnade/client';
import pg from 'pg';
import { postgresInstalled, startPostgres } from '../../test/support/postgres.ts';
import { LocalCluster } from '../local-cluster.ts';
import type { ContestOptions } from './contest.ts';
import { benchPsql } from './psql.ts';
import { printHeading, printTimes, race } from './timing.ts';

const TABLE =
  'sales (id bigint, store integer, product text, price numeric(9,2), weight double precision, at timestamp)';
const SELECT = 'SELECT * FROM sales';

const fill = (rows: number): string => `INSERT INTO sales
  SELECT n, n % 1000, 'product ' || n % 50000, (n % 100000) * 0.01, n / 8.0, timestamp '2024-01-01' + n * interval '1 second'
  FROM generate_series(1, ${rows}) AS series(n)`;

export async function benchTransfer({ nodes, runs, rows }: ContestOptions & { readonly rows: number }): Promise<void> {
  if (!postgresInstalled) throw new Error('PostgreSQL, the peer for large results, is not installed');
  const cluster = new LocalCluster(nodes);
  const db = await connect(cluster.url);
  const postgres = await startPostgres();
  for (const sql of [`CREATE TABLE ${TABLE}`, fill(rows)])
    await Promise.all([db.execute(sql), postgres.client.query(sql)]);
  await postgres.client.query('VACUUM ANALYZE sales');
  const client = new pg.Client({ host: '127.0.0.1', port: postgres.port, user: 'postgres' });
  await client.connect();

  const theirs = async (): Promise<{ id: string }[]> => (await client.query(SELECT)).rows;
  const asTable = (): ReturnType<typeof db.query> => db.query(SELECT);
  const asObjects = (): Promise<{ id: bigint }[]> => db.rows(SELECT);
  checkIds(
    'node-postgres',
    rows,
    (await theirs()).map(({ id }) => BigInt(id)),
  );
  checkIds('query', rows, (await asTable()).getChild('id')?.toArray());
  checkIds(
    'rows',
    rows,
    (await asObjects()).map(({ id }) => id),
  );

  console.log(`${rows} rows of six columns. The SDK's peer is node-postgres.`);
  printHeading('PostgreSQL');
  printTimes('SDK, an Arrow table', await race(runs, asTable, theirs));
  printTimes('SDK, row objects', await race(runs, asObjects, theirs));
  await benchPsql(cluster.url, postgres.port, SELECT, runs);
  await Promise.all([client.end(), db.close()]);
  await postgres.stop();
}

function checkIds(reader: string, rows: number, ids: ArrayLike<bigint>): void {
  const sorted = BigInt64Array.from(ids).sort();
  if (sorted.length === rows && sorted.every((id, at) => id === BigInt(at + 1))) return;
  throw new Error(`${reader} did not give each of the ${rows} rows once`);
}
