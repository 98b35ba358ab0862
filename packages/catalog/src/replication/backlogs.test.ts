import { expect, test } from 'vitest';
import { type Action, put } from '../entries.ts';
import { EMPTY_STATE, replay, withActions } from '../replay.ts';
import { actionsToRestore } from '../restore.ts';
import { describeLoss } from '../segment-replicas.ts';
import type { StoredTable } from '../tables.ts';
import { pinnedBytes } from './pins.ts';

const table = (id: number) =>
  ({ kind: 'stored', id, schema: 1, name: `t${id}`, columns: [], indexes: [] }) as unknown as StoredTable;
const insert = (table: number, id: string): Action => ({
  kind: 'addSegments',
  table,
  cause: 'insert',
  segments: [{ id, rows: 1, bytes: 1000, checksum: 0, columns: {}, shard: 1, replicas: ['a'], firstRow: 0 }],
});
const truncate = (table: number): Action => ({ kind: 'truncate', table, cause: 'truncate' });
const owned = { database: 1, name: 'n', owner: 1 };
const slot = { ...owned, id: 's', publications: [{ id: 1, name: 'n' }], tables: [1] };

const commits: Action[][] = [
  [
    put('schemas', { ...owned, id: 1, grants: [] }),
    put('tables', table(1)),
    put('tables', table(2)),
    put('publications', {
      ...owned,
      id: 1,
      allTables: true,
      schemas: [],
      tables: [],
      operations: ['insert'],
      viaRoot: false,
      pinLimit: 0,
    }),
    insert(1, 'copied'),
  ],
  [{ kind: 'putSlot', slot, copy: true, confirmed: '0' }],
  [insert(1, 'added'), insert(2, 'unfollowed')],
  [truncate(1), truncate(2)],
  [insert(1, 'live'), { kind: 'horizon', version: 4 }],
];
const state = replay(
  EMPTY_STATE,
  commits.map((actions, at) => ({ version: at + 1, transaction: `x${at + 1}`, actions })),
);
const retiredIn = ({ retired }: typeof state) => retired.flatMap(({ segments }) => segments.map(({ id }) => id));

test('a slot pins the segments of its own tables below the horizon, until they are confirmed', () => {
  expect(retiredIn(state)).toEqual(['copied', 'added']);
  expect(pinnedBytes(state, state.replicationSlots.get('s')!)).toBe(2 * 1000 + 4 * 65_536);
  const later = withActions(state, [
    { kind: 'confirm', slot: 's', position: '2/x2' },
    { kind: 'horizon', version: 5 },
  ]);
  expect(retiredIn(later)).toEqual(['added']);
});

test('a table that leaves the slot and comes back brings its rows once, in a new first copy', () => {
  const refreshes = [[], [1]].map((tables, at) => ({
    version: 6 + at,
    transaction: `x${6 + at}`,
    actions: [{ kind: 'putSlot' as const, slot: { ...slot, tables }, copy: true }],
  }));
  const { backlog } = replay(state, refreshes).replicationSlots.get('s')!;
  expect(backlog.flatMap(({ kind, rows }) => rows.map(({ segment }) => `${kind} ${segment}`))).toEqual(['copy live']);
  expect(backlog.map(({ position }) => position)).toContain('3/x3');
});

test('a checkpoint has the backlog and its segments, and adds nothing to them', () => {
  const actions = JSON.parse(JSON.stringify([...actionsToRestore(state)]));
  const restored = replay(EMPTY_STATE, [{ version: 5, transaction: 'x5', actions }]);
  expect(restored.replicationSlots).toEqual(state.replicationSlots);
  expect(retiredIn(withActions(restored, [{ kind: 'horizon', version: 6 }]))).toEqual(['copied', 'added']);
});

test('the last copy of a pinned segment is a loss, though its table is empty', () => {
  const node = (status: 'active' | 'lost') => put('nodes', { name: 'a', role: 'both', address: '', status });
  const lossAfter = (...actions: Action[]) => describeLoss(withActions(state, [truncate(1), ...actions]), 'a');
  expect(lossAfter(node('active'))).toBeUndefined();
  expect(lossAfter(node('lost'))).toBe('changes that subscription "n" has not read');
  expect(lossAfter(node('lost'), { kind: 'confirm', slot: 's', position: '5/x5' })).toBeUndefined();
});
