import { PeerUnreachable } from '@colonnade/protocol';
import { expect, test } from 'vitest';
import { Peers } from './peers.ts';

test('a call that fails makes another node seem down, and never this one', () => {
  const peers = new Peers('a', ({ name }) => ({ name }) as never);
  for (const name of ['a', 'b'])
    peers.blame(new PeerUnreachable(peers.get({ name, address: name }), true, 'timed out'));
  expect([peers.seemsUp('a'), peers.seemsUp('b')]).toEqual([true, false]);
});
