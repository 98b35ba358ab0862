import { expect, test } from 'vitest';
import { kinds, useKernel } from '../../../../test/support/arrow-batches.ts';
import { exchanged, linkedNode, newExchange } from '../../../../test/support/links.ts';

const engine = useKernel(() => ({ threads: 6 }));
const BIGINT = kinds('bigint');
const NUMBERS = 'SELECT i FROM range(500000) AS t(i)';
const total = async (input) =>
  Number((await engine.rows('SELECT sum(c0)::BIGINT FROM colonnade_input(0)', BIGINT, { inputs: [input] }))[0][0]);

test('a scan that has given threads back to other queries still reads every row', async () => {
  const [a, b] = [await linkedNode('a'), await linkedNode('b')];
  const { input } = await exchanged(engine, NUMBERS, BIGINT);
  const exchange = newExchange();
  const waiting = total(exchange.receiver(b).input(0, BIGINT));
  // Its threads leave after a fifth of a second of this.
  for (const end = performance.now() + 500; performance.now() < end; ) await total(input);
  const sender = exchange.sender(a, [[b]]);
  await engine.batches(NUMBERS, BIGINT, { sender });
  await sender.finish();
  expect(await waiting).toBe((499_999 * 500_000) / 2);
});
