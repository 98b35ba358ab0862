import { expect, test } from 'vitest';
import { drop, put } from './entries.ts';
import { foundDatabase } from './founding.ts';
import { dependentsOf, labelOfObject, objectsWithin, ownedBy } from './objects.ts';
import { EMPTY_STATE, withActions } from './replay.ts';

const table = { schema: 3, owner: 9, grants: [], columns: [] };
const state = withActions(EMPTY_STATE, [
  ...foundDatabase('shop', false, { database: 2, schema: 3 }),
  put('servers', { id: 4, database: 2, name: 's', wrapper: 'postgres_fdw', options: {}, mappings: [] }),
  put('tables', { ...table, id: 5, name: 'f', kind: 'foreign', server: 4 }),
  put('cubes', { id: 6, database: 2, name: 'q', kind: 'query' }),
  put('cubeMembers', { id: 7, queryCube: 6, application: 'a' }),
]);

test('finds what is within an object, what needs it and what a role owns', () => {
  expect(objectsWithin(state, [2]).map(labelOfObject)).toEqual([
    'foreign table "f"',
    'schema "public"',
    'server "s"',
    'cube "q"',
  ]);
  expect(dependentsOf(state, [4]).map(labelOfObject)).toEqual(['foreign table "f"']);
  expect(ownedBy(state, 9).map(labelOfObject)).toEqual(['foreign table "f"']);
});

test('a part goes with its object, and not with a job that has the same number', () => {
  expect(withActions(state, [drop('cubes', 6)]).cubeMembers.size).toBe(0);
  expect(withActions(state, [drop('jobs', 6)]).cubeMembers.size).toBe(1);
});
