import { expect, test } from 'vitest';
import { type Action, actionsToRestore, dataOf, EMPTY_STATE, put, type Table, withActions } from '../index.ts';

const load = (table: number, id: string): Action => ({ kind: 'recordLoad', table, id });

test('a table remembers its last 100,000 loads, and not many more, also through a checkpoint', () => {
  const ids = Array.from({ length: 103_500 }, (_, at) => `load ${at}`);
  const state = withActions(
    EMPTY_STATE,
    ids.map((id) => load(1, id)),
  );
  const { loads } = dataOf(state, 1);
  expect(loads.length).toBeLessThanOrEqual(101_000);
  expect(loads.slice(-100_000).join()).toBe(ids.slice(-100_000).join());
  expect(dataOf(withActions(EMPTY_STATE, [...actionsToRestore(state)]), 1).loads.join()).toBe(loads.join());
});

test('a truncate forgets the loads of the tables from the named one down, and not those above it', () => {
  const ids = [1, 2, 3, 4];
  const state = withActions(EMPTY_STATE, [
    ...ids.map((id) => put('tables', { id, kind: 'stored', parents: id > 1 ? [id - 1] : [] } as unknown as Table)),
    ...ids.map((id) => load(id, 'monday')),
    { kind: 'truncate', table: 4, cause: 'truncate', named: 2 },
  ]);
  expect(ids.map((id) => dataOf(state, id).loads)).toEqual([['monday'], [], [], []]);
});
