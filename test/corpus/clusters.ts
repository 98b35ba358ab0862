import { connect, parseUrl, type Session } from '@colonnade/client';
import { startCluster } from '../support/cluster.ts';
import { type Placement, quote, stepsFor, type Table } from './placement.ts';

export type Clusters = Awaited<ReturnType<typeof startClusters>>;

/** A cluster of three data nodes, and one of a single node, which also holds the other's remote tables. */
export async function startClusters() {
  const clusters = await Promise.all([startCluster({ nodes: 3 }), startCluster({ nodes: 1 })]);
  const urls = { three: clusters[0].url, one: clusters[1].nodes[0].url };
  const databases = { three: await connect(urls.three), one: await connect(urls.one) };
  const { host, pathname } = new URL(urls.one);
  const { user, password } = parseUrl(urls.one);
  const remoteClause = `'colonnade://${host}${pathname}' WITH USER ${quote(user!)} PASSWORD ${quote(password!)}`;

  const enter = async (cluster: keyof typeof urls, schema: string): Promise<Session> => {
    const session = await databases[cluster].session();
    await session.execute(`CREATE SCHEMA IF NOT EXISTS ${schema}`);
    await session.execute(`SET SCHEMA ${schema}`);
    return session;
  };

  return {
    /** A session in a new schema that holds the tables. */
    async load(cluster: keyof typeof urls, schema: string, tables: [Table, Placement][]): Promise<Session> {
      const sessions = { local: await enter(cluster, schema), remote: await enter('one', schema) };
      const steps = tables.flatMap(([table, placement]) => stepsFor(table, placement, remoteClause));
      for (const { on, sql } of steps) await sessions[on].execute(sql);
      await sessions.remote.close();
      return sessions.local;
    },
    async drop(schema: string): Promise<void> {
      for (const db of Object.values(databases)) await db.execute(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
    },
    async stop(): Promise<void> {
      await Promise.all(Object.values(databases).map((db) => db.close()));
      await Promise.all(clusters.map((cluster) => cluster.stop()));
    },
  };
}
