import { expect, test } from 'vitest';
import { EMPTY_STATE, withActions } from './replay.ts';
import { actionsToRestore } from './restore.ts';
import { isSpent } from './spent.ts';

const HOUR = 3_600_000;
const spend = (id: string, hours: number) => ({ kind: 'spend', spent: { scope: 's', id, at: hours * HOUR } }) as const;

test('an id is remembered in its scope for a day, also by a checkpoint, and then takes no room', () => {
  const before = withActions(EMPTY_STATE, [spend('a', 0), spend('b', 2), spend('c', 23)]);
  const { spent } = withActions(EMPTY_STATE, [...actionsToRestore(before)]);
  expect(isSpent(spent, spend('a', 23.9).spent)).toBe(true);
  expect(isSpent(spent, spend('a', 24.1).spent)).toBe(false);
  expect(isSpent(spent, { scope: 'other', id: 'a', at: 0 })).toBe(false);
  expect(withActions(before, [spend('d', 25)]).spent.map(({ id }) => id)).toEqual(['b', 'c', 'd']);
  expect(before.spent).toHaveLength(3);
});
