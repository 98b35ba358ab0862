import {
  type Action,
  dataOf,
  drop,
  EMPTY_STATE,
  put,
  replay,
  rowSetOf,
  type Segment,
  type Table,
} from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { leaderValidator, RECHECK_KEYS, TABLE_HELD } from './validator.ts';

const table = (id: number, name = `t${id}`) =>
  put('tables', { id, name, kind: 'stored', columns: [], schema: 20, owner: 1 } as Table);
const view = put('tables', {
  id: 9,
  name: 'v',
  kind: 'view',
  columns: [],
  schema: 20,
  owner: 1,
  uses: [{ table: 1 }],
} as never);
const segment = (id: string) => ({ id, shard: 0, replicas: [] }) as Segment;
const insert = (id: number): Action => ({
  kind: 'addSegments',
  table: id,
  cause: 'insert',
  segments: [segment('new')],
});
const remove = (...ids: number[]): Action => ({
  kind: 'deleteRows',
  table: 1,
  cause: 'delete',
  rows: [{ segment: 'a', ids: rowSetOf(ids) }],
});
const rewrite: Action = { kind: 'rewrite', table: 1, removed: [{ segment: 'a', ids: [] }], added: [segment('b')] };
const truncate: Action = { kind: 'truncate', table: 1, cause: 'truncate' };
const constrain: Action = { kind: 'constrain', table: 1, checked: true };
const claim = (hashes?: number[], checkedAt = 1): Action => ({ kind: 'claimKeys', table: 1, checkedAt, hashes });
const load: Action = { kind: 'recordLoad', table: 1, id: 'day' };

const START = replay(EMPTY_STATE, [
  {
    version: 1,
    actions: [
      ...(['databases', 'schemas', 'roles'] as const).map((into) =>
        put(into, { id: into === 'schemas' ? 20 : 1, database: 1 } as never),
      ),
      table(1),
      { kind: 'addSegments', table: 1, cause: 'insert', segments: [segment('a')] },
    ],
  },
]);

/** A leader to which transactions that all read version 1 come in turn. */
function leader(now = () => 0) {
  const validate = leaderValidator(now);
  const self = {
    state: START,
    commit(actions: Action[], transaction = 'other') {
      try {
        const rebased = validate(self.state, { transaction, startedAt: 1, snapshot: 1, created: [2, 3], actions });
        self.state = replay(self.state, [{ version: self.state.version + 1, actions: rebased }]);
        return 'commits';
      } catch (error) {
        return (error as { code: string }).code;
      }
    },
  };
  return self;
}

test.each<[string, Action[], Action[], string]>([
  ['two inserts', [insert(1)], [insert(1)], 'commits'],
  ['an insert after a grant', [table(1)], [insert(1)], 'commits'],
  ['two new tables', [table(2)], [table(3), insert(3)], 'commits'],
  ['two new tables of one name', [table(2, 'x')], [table(3, 'x')], '40001'],
  ['two changes to one table', [table(1)], [table(1)], '40001'],
  ['a change to a dropped table', [drop('tables', 1)], [table(1)], '40001'],
  ['a new table in a dropped schema', [drop('schemas', 20)], [table(2)], '40001'],
  ['a drop after a new view of the table', [view], [drop('tables', 1)], '40001'],
  ['a new view after a drop', [drop('tables', 1)], [view], '40001'],
  ['an insert after a drop', [drop('tables', 1)], [insert(1)], '40001'],
  ['an insert after a new rule', [constrain], [insert(1)], '40001'],
  ['a new rule after an insert', [insert(1)], [constrain], '40001'],
  ['a new rule after a rewrite', [rewrite], [constrain], 'commits'],
  ['deletes of different rows', [remove(1, 3)], [remove(2)], 'commits'],
  ['deletes of one row', [remove(1, 3)], [remove(3)], '40001'],
  ['a delete after a truncate', [truncate], [remove(1)], '40001'],
  ['a truncate after an insert', [insert(1)], [truncate], '40001'],
  ['a rewrite after a truncate', [truncate], [rewrite], '40001'],
  ['one load twice', [load], [load], '40001'],
  ['claims of different keys', [claim([1])], [claim([2])], 'commits'],
  ['claims of one key', [claim([1, 2])], [claim([2])], RECHECK_KEYS],
  ['a claim after a large one', [claim()], [claim([2])], RECHECK_KEYS],
  ['anything from below the horizon', [{ kind: 'horizon', version: 2 }], [insert(1)], '72000'],
])('%s', (_, first, second, outcome) => {
  const { commit } = leader();
  expect([commit(first), commit(second)]).toEqual(['commits', outcome]);
});

test.each([
  [rewrite, remove(5)],
  [remove(5), rewrite],
])('a delete and a rewrite both commit, in either order', (first, second) => {
  const log = leader();
  expect([log.commit([first]), log.commit([second])]).toEqual(['commits', 'commits']);
  expect(dataOf(log.state, 1).segments).toEqual([{ ...segment('b'), deleted: rowSetOf([5]) }]);
  expect(log.commit([remove(5)])).toBe('40001');
});

test('a large claim that keeps clashing holds its table, until it commits or its time is up', () => {
  let now = 0;
  const { commit } = leader(() => now);
  const outcomes = [
    commit([claim([1])]),
    commit([claim()], 'large'),
    commit([claim([2])]),
    commit([claim(undefined, 2)], 'large'),
  ];
  expect(outcomes).toEqual(['commits', RECHECK_KEYS, 'commits', RECHECK_KEYS]);
  expect(commit([claim([3])])).toBe(TABLE_HELD);
  now = 60_000;
  expect([commit([claim([3])]), commit([claim(undefined, 3)], 'large'), commit([claim([4])])]).toEqual([
    'commits',
    RECHECK_KEYS,
    TABLE_HELD,
  ]);
  expect([commit([claim(undefined, 4)], 'large'), commit([claim([4], 5)])]).toEqual(['commits', 'commits']);
});

test.for([
  ['both its replicas are there', ['a', 'b'], true],
  ['two are left of three', ['a', 'b', 'gone'], true],
  ['one of two is lost', ['a', 'gone'], false],
])('a segment commits only on enough disks: %s', ([, replicas, commits]) => {
  const nodes = Object.entries({ a: 'active', b: 'active', gone: 'lost' });
  const actions = nodes.map(([name, status]) => put('nodes', { name, role: 'both', status } as never));
  const state = replay(START, [{ version: 2, actions }]);
  const added = { ...insert(1), segments: [{ ...segment('new'), replicas }] };
  const commit = () =>
    leaderValidator(() => 0)(state, { transaction: 't', startedAt: 1, snapshot: 1, created: [], actions: [added] });
  if (commits) expect(commit()).toEqual([added]);
  else expect(commit).toThrow('node "gone" has left the cluster');
});
