import { ColonnadeError } from '@colonnade/protocol';
import { expect, test, vi } from 'vitest';
import { LocalSegments } from './local-segments.ts';

test.each([
  ['missing', new ColonnadeError('58P01', 'no such segment')],
  ['damaged', new ColonnadeError('XX001', 'wrong checksum')],
  ['unreadable', Object.assign(new Error('too many open files'), { code: 'EMFILE', syscall: 'open' })],
])('a copy that is %s is called so, and is repaired from another', async (problem, error) => {
  const store = { verify: () => Promise.reject(error), receive: vi.fn(), ids: async () => [] };
  const peers = { self: 'a', upFirst: (replicas: unknown) => replicas };
  const segments = new LocalSegments(peers as never, store as never, {} as never, vi.fn());
  const request = { segments: [{ id: '1-x', replicas: [{ name: 'b' }] } as never], repair: true, startedAt: 1 };
  const { faults } = await segments.verify(request, new AbortController().signal);
  expect(faults).toMatchObject([{ problem, repaired: true }]);
  expect(store.receive).toHaveBeenCalledOnce();
});
