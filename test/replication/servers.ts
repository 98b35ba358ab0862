// Either kind of server behind one face, reached over the PostgreSQL protocol.
import pg from 'pg';
import { expect } from 'vitest';
import { succeed } from '../support/cluster.ts';
import { eventually, kill, type nodeFolder, pidOf } from '../support/nodes.ts';
import { startPostgres } from '../support/postgres.ts';

const AS_TEXT = { getTypeParser: () => (text: string) => text };
export const PASSWORD = 'correct-horse';
export const PUBLISHING = { wal_level: 'logical', max_replication_slots: '40', max_wal_senders: '40' };

export function reach(port: number, user: string, database: string, password = PASSWORD) {
  const pool = new pg.Pool({ host: '127.0.0.1', port, user, password, database, types: AS_TEXT });
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return {
    port,
    pool,
    connection: `host=127.0.0.1 port=${port} dbname=${database} user=${user} password=${password}`,
    /** Each is a transaction. */
    async run(...statements: string[]) {
      for (const sql of statements) await pool.query(sql);
    },
    async lines(text: string) {
      return (await pool.query({ text, rowMode: 'array' })).rows.map((row) =>
        row.map((value) => value ?? '∅').join('|'),
      );
    },
    failure: (sql: string) =>
      pool.query(sql).then(
        () => 'it did not fail',
        (error) => [error.code, error.message, error.hint].filter(Boolean).join(' '),
      ),
  };
}

export type Reached = ReturnType<typeof reach>;
export type Server = Reached & { crash(): Promise<void>; stop(): Promise<void> };

export async function colonnadeServer(folder: ReturnType<typeof nodeFolder>, name: string) {
  const { dir, port, url } = await folder.server(name, PASSWORD);
  const reached = reach(port, 'admin', 'main');
  return {
    ...reached,
    dir,
    url,
    async crash() {
      await kill(pidOf(dir));
      await succeed(['start', dir]);
    },
    stop: () => reached.pool.end(),
  };
}

export async function postgresServer(): Promise<Server> {
  const { client, port, stop } = await startPostgres(PUBLISHING);
  client.on('error', () => {});
  const reached = reach(port, 'postgres', 'postgres');
  return {
    ...reached,
    /** When one of its processes is killed, PostgreSQL ends all the others and recovers from its log. */
    async crash() {
      const checkpointer = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'";
      const [pid] = await reached.lines(checkpointer);
      await kill(Number(pid));
      await eventually(async () =>
        expect(await reached.lines(checkpointer)).toEqual([expect.not.stringMatching(`^${pid}$`)]),
      );
    },
    stop: () => reached.pool.end().then(stop),
  };
}

export const subscribe = (subscriber: Reached, publisher: Reached, name: string, options = '') =>
  subscriber.run(`CREATE SUBSCRIPTION ${name} CONNECTION '${publisher.connection}' PUBLICATION ${name} ${options}`);

export const statusOf = async (subscriber: Reached, name: string, columns = 'state, last_error_code, last_error') =>
  (await subscriber.lines(`SELECT ${columns} FROM sys.subscriptions WHERE name = '${name}'`))[0];

export const arrives = (subscriber: Reached, sql: string, expected: string[]) =>
  eventually(async () => expect(await subscriber.lines(sql)).toEqual(expected));

export async function converge(subscriber: Reached, publisher: Reached, sql: string) {
  const expected = await publisher.lines(sql);
  expect(expected).not.toEqual([]);
  await arrives(subscriber, sql, expected);
}
