import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll } from 'vitest';
import { type Cluster, startCluster } from './cluster.ts';

/** Starts a cluster and a connection for the tests of a file, and ends both after them. */
export function shareCluster(
  options: Parameters<typeof startCluster>[0],
  prepare: (shared: { cluster: Cluster; db: Database }) => unknown,
) {
  let cluster: Cluster | undefined;
  let db: Database | undefined;
  beforeAll(async () => {
    cluster = await startCluster(options);
    db = await connect(cluster.url);
    await prepare({ cluster, db });
  });
  afterAll(async () => {
    await db?.close();
    await cluster?.stop();
  });
}
