import { expect, test } from 'vitest';
import { MemoryQueue } from './memory-queue.ts';

const never = new AbortController().signal;

test('queries are admitted in order, and a small one does not pass a large one', async () => {
  const queue = new MemoryQueue('a', 10, 60_000);
  const admitted: number[] = [];
  queue.take(6);
  const waits = [8, 1].map((bytes) => queue.wait(bytes, never).then(() => admitted.push(bytes)));
  expect(() => queue.take(1)).toThrow(expect.objectContaining({ code: '53300' }));
  queue.release(6);
  await Promise.all(waits);
  expect(admitted).toEqual([8, 1]);
});

test('a query that leaves the queue lets the next one in, and keeps nothing', async () => {
  const queue = new MemoryQueue('a', 10, 60_000);
  const leaving = new AbortController();
  queue.take(6);
  const large = queue.wait(8, leaving.signal);
  const small = queue.wait(4, never);
  leaving.abort(new Error('gone'));
  await expect(large).rejects.toThrow('gone');
  await small;
  queue.release(10);
  queue.take(10);
  expect(() => queue.take(1)).toThrow('node "a"');
});

test('the wait is limited', async () => {
  const queue = new MemoryQueue('a', 10, 5);
  queue.take(10);
  await expect(queue.wait(1, never)).rejects.toThrow('for memory on node "a"');
});
