import { connect, parseUrl, type Session } from '@colonnade/client';
import { startCluster, succeed } from '../support/cluster.ts';
import { quoteValue } from '../support/sql.ts';
import { type Placement, stepsFor, type Table } from './placement.ts';
import type { Servers } from './servers.ts';

export type Clusters = Awaited<ReturnType<typeof startClusters>>;
type Name = 'one' | 'three';

/** A cluster of three data nodes, and one of a single node, which also holds the other's remote tables. */
export async function startClusters(settings: string[] = []) {
  const [three, one] = await Promise.all([startCluster({ nodes: 3, settings }), startCluster({ nodes: 1 })]);
  const clusters = { three, one };
  const urlOf = (name: Name) => (name === 'one' ? one.nodes[0].url : three.url);
  const databases = { three: await connect(urlOf('three')), one: await connect(urlOf('one')) };
  const { host, pathname } = new URL(urlOf('one'));
  const { user, password } = parseUrl(urlOf('one'));
  const remoteClause = `'colonnade://${host}${pathname}' WITH USER ${quoteValue(user!)} PASSWORD ${quoteValue(password!)}`;

  /** A session in the schema, which is made if need be. */
  async function enter(name: Name, schema: string): Promise<Session> {
    const session = await databases[name].session();
    await session.execute(`CREATE SCHEMA IF NOT EXISTS ${schema}`);
    await session.execute(`SET SCHEMA ${schema}`);
    return session;
  }

  return {
    enter,
    urlOf,
    async load(name: Name, schema: string, tables: [Table, Placement][], servers?: Servers): Promise<Session> {
      const local = await enter(name, schema);
      const sessions = { local, remote: await enter('one', schema), ...(await servers?.enter(local, schema)) };
      const steps = tables.flatMap(([table, placement]) => stepsFor(table, placement, remoteClause));
      for (const { on, sql } of steps) await sessions[on].execute(sql);
      await sessions.remote.close();
      return sessions.local;
    },
    async execute(sql: string): Promise<void> {
      for (const db of Object.values(databases)) await db.execute(sql);
    },
    async drop(schema: string): Promise<void> {
      for (const db of Object.values(databases)) await db.execute(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
    },
    /** Moves rows to a new shard, until the cluster has twice as many as nodes. */
    async rebalance(): Promise<void> {
      const { admin } = databases.three;
      if ((await admin.describeCluster()).shards.length >= 6) return;
      for (const start of [() => admin.addShards(), () => admin.rebalance()]) {
        const { status, message } = await admin.waitForJob((await start()).id);
        if (status !== 'done') throw new Error(message);
      }
    },
    async restart(name: Name): Promise<void> {
      await databases[name].close();
      await succeed(['local', 'down', clusters[name].dir]);
      await clusters[name].up();
      databases[name] = await connect(urlOf(name));
    },
    async stop(): Promise<void> {
      await Promise.all(Object.values(databases).map((db) => db.close()));
      await Promise.all([three.stop(), one.stop()]);
    },
  };
}
