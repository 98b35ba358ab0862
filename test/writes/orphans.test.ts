import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Database } from '@colonnade/client';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster } from '../support/cluster.ts';
import { eventually, kill } from '../support/nodes.ts';
import { randomNumbers } from '../support/random.ts';
import { codeOf, lines, script } from '../support/sql.ts';

const SEED = Number(process.env.SEED ?? 1);
const KILLS = Number(process.env.KILLS ?? 2);
/** A broken key, a lost connection, or the want of a second disk. */
const EXPECTED = /^(ok|23503|08\d{3}|53000|57P01)$/;
const RETRY_MS = 20;

test(`children and parents come and go while nodes are killed (seed ${SEED})`, {
  timeout: KILLS * 60_000,
}, async () => {
  const cluster = await startCluster({ nodes: 2 });
  onTestFinished(cluster.stop);
  const open = await Promise.all(cluster.nodes.map(({ url }) => connect(url)));
  onTestFinished(async () => void (await Promise.all(open.map((db) => db.close()))));
  await script(
    open[0]!,
    `CREATE TABLE parents (id int PRIMARY KEY);
     CREATE TABLE held (parent int REFERENCES parents, n int) WITH (shard_key = 'n');
     CREATE TABLE following (parent int REFERENCES parents ON DELETE CASCADE, n int) WITH (shard_key = 'n')`,
  );

  // No id is used twice, so an orphan stays one.
  const random = randomNumbers(SEED);
  const codes = new Set<string>();
  let [last, races, running] = [0, 0, true];
  const run = async (db: Database, sql: string) => {
    const code = await codeOf(db.execute(sql));
    codes.add(code);
    return code === 'ok';
  };
  const race = async () => {
    const id = ++last;
    const some = () => open[random(open.length)]!;
    if (!(await run(some(), `INSERT INTO parents VALUES (${id})`))) return sleep(RETRY_MS);
    const child = `INSERT INTO ${['held', 'following'][random(2)]} VALUES (${id}, ${random(100)})`;
    const done = await Promise.all([run(some(), child), run(some(), `DELETE FROM parents WHERE id = ${id}`)]);
    if (done.includes(true)) races++;
  };
  const racers = Array.from({ length: 3 }, async () => {
    while (running) await race();
  });
  onTestFinished(() => {
    running = false;
  });
  for (let round = 0; round <= KILLS; round++) {
    const goal = races + 10;
    await eventually(() => expect(races).toBeGreaterThan(goal));
    if (round === KILLS) break;
    await kill(cluster.nodes[(SEED + round) % cluster.nodes.length]!.pid);
    await cluster.up();
  }
  running = false;
  await Promise.all(racers);

  expect([...codes].filter((code) => !EXPECTED.test(code))).toEqual([]);
  const orphans = 'SELECT * FROM (TABLE held UNION ALL TABLE following) c WHERE parent NOT IN (TABLE parents)';
  await eventually(async () => expect(await lines(open[0]!, orphans)).toEqual([]));
});
