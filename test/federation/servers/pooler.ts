// Each pool has one connection, so a statement that waits for a second never ends.
import { beforeAll, expect, test } from 'vitest';
import { eventually } from '../../support/nodes.ts';
import { startPgbouncer } from '../../support/pgbouncer.ts';
import { lines } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

export function poolerTests(sources: Sources) {
  /** Foreign tables. The first two are of different servers that use the same pool. */
  let [one, same, other] = ['', '', ''];
  beforeAll(async () => {
    const poolers = [await startPgbouncer(sources.postgres, 'far'), await startPgbouncer(sources.postgres, 'far')];
    one = await sources.pets('pg', poolers[0]!.port);
    same = await sources.pets('pg', poolers[0]!.port, "read_timeout '100'");
    other = await sources.pets('pg', poolers[1]!.port);
    return () => Promise.all(poolers.map(({ stop }) => stop()));
  });
  const atOnce = async (...queries: string[]) =>
    (await Promise.all([...queries, ...queries, ...queries].map((sql) => lines(sources.db, sql)))).flat();
  // The server cannot compute `to_char`, so each side is a fragment of its own.
  const joined = (left: string, right: string) =>
    `SELECT count(*) FROM (SELECT to_char(id, 'FM999') AS k FROM ${left} WHERE id <= 20) a
    JOIN (SELECT to_char(id + 5, 'FM999') AS k FROM ${right} WHERE id <= 30) b USING (k)`;

  test('queries of several fragments take turns', async () => {
    expect(await atOnce(joined(one, one))).toEqual(Array(3).fill('15'));
  });

  test('queries of two pools do not wait for each other', async () => {
    expect(await atOnce(joined(one, other), joined(other, one))).toEqual(Array(6).fill('15'));
  });

  test('a query of two servers with one pool does not wait for itself', async () => {
    expect(await atOnce(joined(one, same))).toEqual(Array(3).fill('15'));
    const merged = await lines(sources.db, `SELECT id FROM (TABLE ${one} UNION ALL TABLE ${same}) u ORDER BY id`);
    expect([merged.length, merged[2], merged.at(-1)]).toEqual([400_000, '2', '200000']);
  });

  test('a cancelled query is stopped at the server', async () => {
    await sources.pg.query('CREATE VIEW asleep AS SELECT 1 AS id FROM pg_sleep(1000)');
    await sources.db.execute(`CREATE FOREIGN TABLE asleep (id int) SERVER ${one}`);
    const sleepers = (count: number) =>
      eventually(async () =>
        expect((await sources.pg.query("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'")).rowCount).toBe(
          count,
        ),
      );
    const controller = new AbortController();
    const outcome = sources.db.query('TABLE asleep', [], { signal: controller.signal }).catch(() => {});
    await sleepers(1);
    controller.abort();
    await outcome;
    await sleepers(0);
    expect(await lines(sources.db, `SELECT count(*) FROM ${one}`)).toEqual(['200000']);
  });
}
