import fc from 'fast-check';
import { expect, test } from 'vitest';
import { put } from './entries.ts';
import { activateNode } from './founding.ts';
import { extendLayout, SLOT_COUNT } from './layouts.ts';
import { EMPTY_STATE, withActions } from './replay.ts';
import { PlacementPlan } from './shard-placement.ts';

const range = (count) => Array.from({ length: count }, (_, at) => at + 1);
const shapes = [fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 4 })];
const RUNS = { seed: 7, numRuns: 60 };

function clusterOf(nodes, copies) {
  return range(nodes).reduce(
    (state, n) =>
      withActions(state, activateNode(state, { name: `n${n}`, role: 'both', address: '', status: 'joined' })),
    withActions(EMPTY_STATE, [put('policies', { id: 1, copies })]),
  );
}

const placementsOf = (state) => [...state.shards.values()].map(({ placement }) => placement);
const burdens = (state) =>
  [...state.nodes.keys()].map((name) => placementsOf(state).filter((placement) => placement.includes(name)).length);

test('a layout is even, and a slot moves only to a new shard', () => {
  const growth = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 2, maxLength: 6 });
  const property = fc.property(growth, ([first, ...steps]) => {
    let shards = first;
    let layout = extendLayout(undefined, range(shards));
    for (const step of steps) {
      const next = extendLayout(layout, range(shards + step));
      expect(next.slots.filter((shard, slot) => shard !== layout.slots[slot] && shard <= shards)).toEqual([]);
      shards += step;
      layout = next;
      for (const shard of range(shards))
        expect(Math.abs(next.slots.filter((owner) => owner === shard).length - SLOT_COUNT / shards)).toBeLessThan(1);
    }
  });
  fc.assert(property, RUNS);
});

test('nodes that join an empty cluster each read one shard, and hold equally many', () => {
  const property = fc.property(...shapes, (nodes, copies) => {
    const state = clusterOf(nodes, copies);
    expect(placementsOf(state).map(([first]) => first)).toEqual(range(nodes).map((n) => `n${n}`));
    for (const placement of placementsOf(state)) expect(new Set(placement).size).toBe(Math.min(nodes, copies));
    expect(new Set(burdens(state))).toEqual(new Set([Math.min(nodes, copies)]));
  });
  fc.assert(property, RUNS);
});

test('a node that leaves takes no copy with it while another node has room', () => {
  const property = fc.property(...shapes, fc.nat(), (others, copies, pick) => {
    const state = clusterOf(others + 1, copies);
    const leaving = `n${1 + (pick % (others + 1))}`;
    const staying = [...state.nodes.keys()].filter((name) => name !== leaving);
    for (const placement of placementsOf(
      withActions(state, new PlacementPlan(state, staying).without(leaving).actions()),
    )) {
      expect(placement).not.toContain(leaving);
      expect(new Set(placement).size).toBe(Math.min(others, copies));
    }
  });
  fc.assert(property, RUNS);
});
