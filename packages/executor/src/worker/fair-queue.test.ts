import { expect, test } from 'vitest';
import { MOST_PASSED } from './admission-order.ts';
import { FairQueue } from './fair-queue.ts';

const never = new AbortController().signal;
const queueOf = (timeoutMs = 60_000) => new FairQueue('memory on node "a"', { bytes: 10, spills: false }, timeoutMs);
const claim = (bytes: number, role = 1, weight = 5) => ({ bytes, role, weight, statement: '' });

test('a query that leaves the queue lets the next one in, and keeps nothing', async () => {
  const queue = queueOf();
  const leaving = new AbortController();
  const first = queue.take(claim(6));
  const large = queue.wait(claim(8), leaving.signal);
  const small = queue.wait(claim(4), never);
  expect(() => queue.take(claim(1))).toThrow(expect.objectContaining({ code: '53300' }));
  leaving.abort(new Error('gone'));
  await expect(large).rejects.toThrow('gone');
  (await small).release();
  first.release();
  expect([queue.free, queue.waiting]).toEqual([10, 0]);
});

test('a stream of urgent queries starves no other', async () => {
  const queue = queueOf();
  let running = queue.take(claim(10, 1, 25));
  const patient = queue.wait(claim(10, 2, 1), never);
  for (let round = 0; round < MOST_PASSED; round++) {
    const next = queue.wait(claim(10, 1, 25), never);
    running.release();
    running = await next;
  }
  const last = queue.wait(claim(10, 1, 25), never);
  running.release();
  (await patient).release();
  await last;
});

test('the wait is limited', async () => {
  const queue = queueOf(5);
  queue.take(claim(10));
  await expect(queue.wait(claim(1), never)).rejects.toThrow('for memory on node "a"');
});
