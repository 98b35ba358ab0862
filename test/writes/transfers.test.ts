import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Database } from '@colonnade/client';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../support/cluster.ts';
import { eventually, kill } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';

const SEED = Number(process.env.SEED ?? 1);
const KILLS = Number(process.env.KILLS ?? 8);
const ACCOUNTS = 60;
const OPENING = 100;
/** What a client may be told while nodes die: a conflict, a lost connection, or the want of a second disk. */
const EXPECTED = /^(40001|08\d{3}|53000|57P01)$/;

/** Each account's balance is what the audit says, and the total never changes. */
const CHECK = `
  SELECT sum(balance), count(*), count(*) FILTER (WHERE balance <> ${OPENING} + coalesce(moved, 0))
  FROM accounts LEFT JOIN (
    SELECT id, sum(amount) AS moved FROM (SELECT payee, amount FROM audit UNION ALL SELECT payer, -amount FROM audit) m (id, amount) GROUP BY id
  ) net USING (id)`;
const BALANCED = `${ACCOUNTS * OPENING}|${ACCOUNTS}|0`;

function randomNumbers(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat(1e9)), { seed, numRuns: 20_000 });
  let next = 0;
  return (below: number) => numbers[next++ % numbers.length]! % below;
}

test(`money moves between shards while nodes are killed (seed ${SEED})`, { timeout: KILLS * 30_000 }, async () => {
  const cluster = await startCluster({ nodes: 3 });
  const open: Database[] = [];
  let running = true;
  onTestFinished(async () => {
    running = false;
    await Promise.all(open.map((db) => db.close()));
    await cluster.stop();
  });
  for (const { url } of cluster.nodes) open.push(await connect(url));
  const coordinators = [open[1]!, open[3]!];
  await script(
    open[3]!,
    `CREATE TABLE accounts (id int PRIMARY KEY, balance int NOT NULL);
     CREATE TABLE audit (transfer text, payer int, payee int, amount int) WITH (shard = all);
     INSERT INTO accounts SELECT generate_series(1, ${ACCOUNTS}), ${OPENING}`,
  );

  const outcomes = {
    acknowledged: new Set<string>(),
    unknown: new Set<string>(),
    reads: [] as string[],
    surprises: [] as string[],
  };
  const repeat = async (work: () => Promise<void>) => {
    while (running) {
      await work().catch(async (error) => {
        if (!EXPECTED.test(error.code)) outcomes.surprises.push(`${error.code} ${error.message}`);
        if (error.code !== '40001') await sleep(100);
      });
    }
  };
  const client = (n: number) => {
    const random = randomNumbers(SEED * 100 + n);
    let count = 0;
    return repeat(async () => {
      const [transfer, payer, payee, amount] = [
        `${n}-${count++}`,
        1 + random(ACCOUNTS),
        1 + random(ACCOUNTS),
        1 + random(20),
      ];
      const session = await coordinators[n % 2]!.session();
      try {
        await script(
          session,
          `BEGIN; UPDATE accounts SET balance = balance - ${amount} WHERE id = ${payer};
           UPDATE accounts SET balance = balance + ${amount} WHERE id = ${payee};
           INSERT INTO audit VALUES ('${transfer}', ${payer}, ${payee}, ${amount})`,
        );
        await session.execute('COMMIT').catch((error) => {
          if (error.code === '08007') outcomes.unknown.add(transfer);
          throw error;
        });
        outcomes.acknowledged.add(transfer);
      } finally {
        await session.close();
      }
    });
  };
  const reader = (db: Database) => repeat(async () => void outcomes.reads.push(...(await lines(db, CHECK))));
  const clients = [...Array.from({ length: 8 }, (_, n) => client(n)), ...coordinators.map(reader)];

  const random = randomNumbers(SEED);
  for (let round = 0; round <= KILLS; round++) {
    const goal = outcomes.acknowledged.size + 10 + random(20);
    await eventually(() => expect(outcomes.acknowledged.size).toBeGreaterThan(goal));
    if (round === KILLS) break;
    await kill(...new Set([random(4), random(4)].map((victim) => cluster.nodes[victim]!.pid)));
    await cluster.up();
  }
  running = false;
  await Promise.all(clients);

  expect(outcomes.surprises).toEqual([]);
  expect(new Set(outcomes.reads)).toEqual(new Set([BALANCED]));
  expect(await lines(open[3]!, CHECK)).toEqual([BALANCED]);
  const recorded = await lines(open[3]!, 'SELECT transfer FROM audit');
  expect(new Set(recorded).size).toBe(recorded.length);
  expect(recorded.filter((transfer) => !outcomes.unknown.has(transfer)).sort()).toEqual(
    [...outcomes.acknowledged].sort(),
  );
  const copies = [];
  for (const [index, db] of open.slice(0, 3).entries()) {
    // An idle coordinator that is a data node reads its own copy.
    expect((await lines(db, 'EXPLAIN TABLE audit'))[0]).toContain(cluster.nodes[index]!.name);
    copies.push(await lines(db, 'TABLE audit ORDER BY transfer'));
  }
  expect(copies.slice(1)).toEqual([copies[0], copies[0]]);
});
