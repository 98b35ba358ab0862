import { type Action, drop, EMPTY_STATE, fold, put, type Segment, type Table } from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { validate } from './validate.ts';

const table = (id: number) => put('tables', { id, name: `t${id}` } as Table);
const insert = (id: number): Action => ({ kind: 'addSegments', table: id, cause: 'insert', segments: [{} as Segment] });
const constrain: Action = { kind: 'constrain', table: 1 };

test.each<[string, Action[], Action[], boolean]>([
  ['two inserts', [insert(1)], [insert(1)], true],
  ['an insert after a grant', [table(1)], [insert(1)], true],
  ['a new table with rows, after an insert', [insert(1)], [table(2), insert(2)], true],
  ['two new tables', [table(2)], [table(2)], false],
  ['an insert after a drop', [drop('tables', 1)], [insert(1)], false],
  ['an insert after a new rule', [constrain], [insert(1)], false],
  ['a new rule after an insert', [insert(1)], [constrain], false],
])('%s', (_, first, second, commits) => {
  const state = fold(EMPTY_STATE, [
    { version: 1, actions: [table(1)] },
    { version: 2, actions: first },
  ]);
  const commit = () => validate(state, { transaction: 'second', snapshot: 1, actions: second });
  if (commits) expect(commit).not.toThrow();
  else expect(commit).toThrow(expect.objectContaining({ code: '40001' }));
});
