import { expect, test } from 'vitest';
import { PlanCache } from './plan-cache.ts';

const site = (name: string, kind = 'node') => ({ kind, name });
const topologyOf = ({ nodes = ['a', 'b'], reader = 'a', rows = 1000, rebalancing = false }) => ({
  nodes: nodes.map((name) => site(name)),
  siteOfShard: () => site(reader),
  otherLayouts: () => (rebalancing ? [1] : []),
  statistics: () => ({ rows }),
});

/** Whether the plan made for the usual topology serves another. */
function isKept(change: object, sitesOf = (topology) => topology.nodes) {
  const cache = new PlanCache();
  const make = (topology) => {
    const asked = [topology.siteOfShard(1), topology.otherLayouts('t'), topology.statistics('t')];
    return { asked, fragments: [{ sites: sitesOf(topology) }] };
  };
  return cache.planFor(topologyOf({}), make) === cache.planFor(topologyOf(change), make);
}

test.each([
  [{}, true],
  [{ rows: 1100 }, true],
  [{ nodes: ['b', 'a'] }, true],
  [{ rows: 5000 }, false],
  [{ reader: 'b' }, false],
  [{ nodes: ['a'] }, false],
  [{ nodes: ['a', 'c'] }, false],
  [{ rebalancing: true }, false],
])('after %j, a plan is kept: %s', (change, kept) => {
  expect(isKept(change)).toBe(kept);
});

test('work for one node follows the load', () => {
  expect(isKept({ nodes: ['b', 'a'] }, ({ nodes }) => [nodes[0]])).toBe(false);
});

test.each([
  [undefined, undefined, false],
  ['one', 'one', true],
  ['one', 'another', false],
  ['one', undefined, false],
])('a plan for a remote site of the fixed dialect %s serves one of %s: %s', (first, second, kept) => {
  const cache = new PlanCache();
  const planWith = (fixed) =>
    cache.planFor(
      { ...topologyOf({}), siteOfRemote: () => ({ ...site('far', 'remote'), dialect: { fixed } }) },
      (topology) => ({ fragments: [{ sites: [topology.siteOfRemote('t')] }] }),
    );
  expect(planWith(first) === planWith(second)).toBe(kept);
});
