// Set SEED to run a failure again, and ROUNDS for a longer run.
import { randomInt } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Choices } from '../fuzz/choices.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { equalled } from './mirrors.ts';
import { randomDefinition, randomWrite, SCHEMAS, START, tablesIn } from './random-changes.ts';
import { postgresServer, subscribe } from './servers.ts';
import { sharedSubscriber } from './subscriptions.ts';

const SEED = Number(process.env.SEED ?? randomInt(2 ** 31));
const ROUNDS = Number(process.env.ROUNDS ?? 3);
const STEPS = 30;

/** A sum that every one of the publisher's transactions keeps at zero. `debits` is copied again now and then. */
const LEDGER = 'CREATE TABLE credits (n int); CREATE TABLE debits (n int)';
const ENTRY = 'INSERT INTO credits VALUES (1); INSERT INTO debits VALUES (1)';
const BALANCE = 'SELECT (SELECT count(*) FROM credits) - (SELECT count(*) FROM debits)';

describe.skipIf(!postgresInstalled)('a mirror', () => {
  const { subscriber } = sharedSubscriber();

  test(`stays equal through writes, changes of definition and kills (SEED=${SEED})`, {
    timeout: ROUNDS * 40_000,
  }, async () => {
    const random = new Choices(SEED);
    const publisher = await postgresServer();
    onTestFinished(publisher.stop);
    await publisher.run(
      START,
      LEDGER,
      'CREATE PUBLICATION everything FOR ALL TABLES WITH (publish_via_partition_root)',
    );
    await subscribe(subscriber, publisher, 'everything', 'WITH (create_tables = true)');
    for (let round = 0; round < ROUNDS; round++) {
      const done: string[] = [];
      const victim = [undefined, subscriber, publisher][round % 3];
      const killAt = random.between(0, STEPS - 1);
      let crashing: Promise<void> | undefined;
      for (let step = 0; step < STEPS; step++) {
        // The publisher goes on while the subscriber is down.
        if (step === killAt) crashing = victim?.crash();
        if (victim === publisher) await crashing;
        const tables = await tablesIn(publisher);
        const parts = random.list(1, 2, () => (random.chance(0.15) ? randomDefinition : randomWrite)(random, tables));
        const sql = [
          ...parts,
          ENTRY,
          ...(random.chance(0.02) ? ['ALTER TABLE debits ALTER n TYPE int USING n + 1'] : []),
        ].join('; ');
        await publisher.run(sql).then(
          () => done.push(sql),
          (error) => expect(error.code, sql).toMatch(/^(2|42|0A|55P04|54)/),
        );
        if (victim !== subscriber || !crashing) expect(await subscriber.lines(BALANCE)).toEqual(['0']);
      }
      await crashing;
      await equalled(subscriber, publisher, 'everything', [...SCHEMAS, 'public']).catch((error) => {
        console.log(`round ${round}:\n${done.join('\n')}`);
        throw error;
      });
    }
  });
});
