import { EMPTY_STATE, MIRROR_SHARD, put, withActions } from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { errandFor, findMisplaced, replicasAfter } from './plan-repair.ts';

/** Shard 1 is placed on a and b. Gives the segment's replicas after one round, in which `failing` nodes cannot take it. */
function repaired(replicas, { down = '', failing = '', statuses = {}, retired = false, shard = 1 } = {}) {
  const state = withActions(EMPTY_STATE, [
    put('policies', { id: 1, copies: 2 }),
    put('shards', { id: 1, placement: ['a', 'b'] }),
    ...[...'abcd'].map((name) => put('nodes', { name, role: 'both', address: '', status: statuses[name] ?? 'active' })),
  ]);
  const segment = { id: 's', shard, replicas: [...replicas] };
  const [item] = findMisplaced(state, [{ table: 1, segment, retired }]);
  const errand = item && errandFor(state, item, (name) => !down.includes(name));
  if (!errand) return replicas;
  return replicasAfter(
    errand,
    errand.ask.filter((name) => !failing.includes(name)),
  ).join('');
}

test.for([
  ['a node that lacks it takes it', 'a', {}, 'ab'],
  ['a stand-in gives it back', 'ac', {}, 'ab'],
  ['a stand-in keeps it while the node is down', 'ac', { down: 'b' }, 'ac'],
  ['a stand-in keeps it if the node cannot take it', 'ac', { failing: 'b' }, 'ac'],
  ["a stand-in keeps it if a node's old copy is not sound", 'ac', { failing: 'a' }, 'acb'],
  ['a stand-in keeps it while a node is lost', 'ac', { statuses: { b: 'lost' } }, 'ac'],
  [
    'a lost replica goes though a leaving one must stay',
    'abc',
    { shard: MIRROR_SHARD, statuses: { b: 'leaving', c: 'lost', d: 'spare' } },
    'ab',
  ],
  ['nothing is done without a replica to copy from', 'c', { statuses: { c: 'lost' } }, 'c'],
  ['a retired one stays on a stand-in', 'ac', { retired: true }, 'ac'],
  ['a retired one leaves a node that is leaving', 'dc', { retired: true, statuses: { c: 'leaving' } }, 'da'],
])('%s', ([, replicas, conditions, expected]) => {
  expect(repaired(replicas, conditions)).toBe(expected);
});
