// Sessions that wait for each other. What PostgreSQL's sessions see, ours must see, through different coordinators.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type pg from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { eventually, kill, pidOf } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { connectPg, postgresUrl, psql } from '../support/postgres-clients.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';

const ask = (client: pg.Client, text: string) =>
  client.query({ text, rowMode: 'array' }).then(
    (result) => [result].flat().at(-1)!.rows.flat().join(' '),
    (error) => error.code ?? 'lost',
  );
const pid = (client: pg.Client) => (client as unknown as { processID: number }).processID;

describe.skipIf(!postgresInstalled)('locks and other sessions', () => {
  let both: Both;
  const clients: pg.Client[] = [];
  beforeAll(async () => {
    both = await startBoth();
  });
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.end())));
  afterAll(() => both?.stop());

  async function connect(url: string) {
    clients.push(await connectPg(url));
    return clients.at(-1)!;
  }

  /** The first and third are on the leader. */
  async function sessions(server: string) {
    const [first, second] = both.cluster.nodes.map(({ url }) => (server === 'ours' ? postgresUrl(url) : both.theirs));
    const [a, b, c] = [await connect(first!), await connect(second!), await connect(first!)];
    const waits = (waiter: pg.Client, ...blockers: pg.Client[]) =>
      eventually(async () =>
        expect(await ask(c, `SELECT unnest(pg_blocking_pids(${pid(waiter)})) ORDER BY 1`)).toBe(
          blockers
            .map(pid)
            .sort((x, y) => x - y)
            .join(' '),
        ),
      );
    return { a, b, c, waits, url: second! };
  }

  test('one session takes and gives back locks', async () => {
    const script = readFileSync(join(import.meta.dirname, 'advisory-locks.sql'));
    const [ours, theirs] = await both.onBoth((url) => psql(url, script));
    expect(ours).toEqual(theirs);
  });

  test('set_config within a query is refused where the query would not see it', async () => {
    const sql = "SELECT upper(set_config('shop.name', 'a', true)), current_setting('shop.name', true)";
    expect(await ask(await connect(both.ours), sql)).toBe('0A000');
  });

  describe.for(['theirs', 'ours'])('%s', (server) => {
    test('a lock excludes others until it is given back as often as it was taken', async () => {
      const { a, b } = await sessions(server);
      expect(await ask(b, 'SELECT pg_backend_pid()')).toBe(`${pid(b)}`);
      await ask(b, 'SELECT pg_advisory_lock(1), pg_advisory_lock(1), pg_advisory_lock_shared(2)');
      const tries =
        'SELECT pg_try_advisory_xact_lock(1), pg_try_advisory_xact_lock_shared(2), pg_try_advisory_xact_lock(0, 1)';
      expect(await ask(a, tries)).toBe('false true true');
      await ask(b, 'SELECT pg_advisory_unlock(1)');
      expect(await ask(a, "SET lock_timeout = '10ms'; SELECT pg_advisory_lock(1)")).toBe('55P03');
      await ask(b, 'DISCARD ALL');
      expect(await ask(a, tries)).toBe('true true true');
      expect(await ask(b, 'SELECT pg_backend_pid(), pg_try_advisory_lock(1)')).toBe(`${pid(b)} true`);
    });

    test('waiters go in turn, a holder goes before them, and a client that is gone leaves nothing', async () => {
      const { a, b, c, waits, url } = await sessions(server);
      const late = await connect(url);
      await ask(b, 'SELECT pg_advisory_lock_shared(3)');
      const exclusive = ask(a, 'SELECT pg_advisory_xact_lock(3)');
      await waits(a, b);
      const shared = ask(late, 'SELECT pg_advisory_lock_shared(3)');
      await waits(late, a);
      const seen = `SELECT state, wait_event_type, wait_event, query, mode, granted FROM pg_stat_activity JOIN pg_locks USING (pid)
        WHERE pid = ${pid(late)} AND locktype = 'advisory'`;
      expect(await ask(c, seen)).toBe('active Lock advisory SELECT pg_advisory_lock_shared(3) ShareLock false');
      expect(await ask(b, 'SELECT pg_advisory_lock(3)')).toBe('');
      await b.end();
      expect(await Promise.all([exclusive, shared])).toEqual(['', '']);
    });

    test('a deadlock fails one transaction, whose locks go at once', async () => {
      const { a, b, waits } = await sessions(server);
      await ask(a, "SET deadlock_timeout = '1min'; BEGIN; SELECT pg_advisory_xact_lock(4)");
      await ask(b, "SET deadlock_timeout = '10ms'; BEGIN; SELECT pg_advisory_xact_lock(5)");
      const first = ask(a, 'SELECT pg_advisory_xact_lock(5)');
      await waits(a, b);
      expect(await ask(b, 'SELECT pg_advisory_xact_lock(4)')).toBe('40P01');
      expect(await first).toBe('');
    });

    test("a transaction that begins with a lock sees its last holder's work", async () => {
      const { a, b, waits } = await sessions(server);
      await ask(a, 'CREATE TABLE migrations (id integer)');
      await ask(a, 'BEGIN; SELECT pg_advisory_xact_lock(6); INSERT INTO migrations VALUES (1)');
      const second = ask(b, 'BEGIN; SELECT pg_advisory_xact_lock(6); SELECT count(*) FROM migrations');
      await waits(b, a);
      await ask(a, 'COMMIT');
      expect(await second).toBe('1');
    });

    test('who may see, cancel and terminate a session', async () => {
      const { a, b, c, waits, url } = await sessions(server);
      await ask(a, "CREATE USER clerk PASSWORD 'clerk'; SELECT pg_advisory_lock(7)");
      const clerk = await connect(url.replace(/\/\/.*@/, '//clerk:clerk@'));
      const seen = `SELECT query, state IS NULL FROM pg_stat_activity WHERE pid = ${pid(a)}`;
      expect(await ask(clerk, seen)).toBe('<insufficient privilege> true');
      expect(await ask(clerk, `SELECT pg_terminate_backend(${pid(a)})`)).toBe('42501');
      for (const [name, code] of Object.entries({ cancel: '57014', terminate: '57P01' })) {
        const waiting = ask(b, 'SELECT pg_advisory_lock(7)');
        await waits(b, a);
        const signal = `SELECT pg_${name}_backend(pid) FROM pg_stat_activity WHERE wait_event = 'advisory'`;
        expect(await Promise.all([ask(c, signal), waiting])).toEqual(['true', code]);
      }
      expect(await ask(c, `SELECT pg_terminate_backend(${pid(a)}, 30000), pg_advisory_lock(7)`)).toBe('true ');
    });
  });

  test('a lock outlives its leader, and does not outlive its coordinator', async () => {
    const [leader, other] = both.cluster.nodes;
    const { a, b } = await sessions('ours');
    await ask(a, 'SELECT pg_advisory_lock(8)');
    await ask(b, 'SELECT pg_advisory_lock(9)');
    await kill(pidOf(leader!.dir));
    await both.cluster.up();
    const { c } = await sessions('ours');
    const [own, others] = (await ask(c, 'SELECT pg_try_advisory_lock(8), pg_try_advisory_lock(9)')).split(' ');
    expect(own).toBe('true');
    // On a slow machine, the lease may have run out meanwhile.
    expect(await ask(b, 'SELECT 1')).toBe(others === 'false' ? '1' : 'lost');
    await kill(pidOf(other!.dir));
    await both.cluster.up();
    expect(await ask(c, 'SELECT pg_advisory_lock(9)')).toBe('');
  });
});
