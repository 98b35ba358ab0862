import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ColonnadeClients, MAX_CLIENTS } from './clients.ts';

test('the oldest connection is closed to make room, but not while a statement uses it', async () => {
  const closed = [];
  const clients = new ColonnadeClients(async ({ user }) => ({ close: () => closed.push(user) }));
  const busy = clients.lease({ user: 'busy' });
  const other = clients.lease({ user: 'busy' });
  other.release();
  other.release();
  for (let n = 0; n <= MAX_CLIENTS; n++) clients.lease({ user: `idle ${n}` }).release();
  await setImmediate();
  expect(closed).toEqual(['idle 0']);
  busy.release();
  await setImmediate();
  expect(closed).toEqual(['idle 0', 'busy']);
});

test('a login that failed is tried again, and one that succeeded is kept', async () => {
  let tries = 0;
  const clients = new ColonnadeClients(async () => (++tries === 1 ? Promise.reject(new Error('down')) : tries));
  await expect(clients.lease({}).database).rejects.toThrow('down');
  expect([await clients.lease({}).database, await clients.lease({}).database]).toEqual([2, 2]);
});
