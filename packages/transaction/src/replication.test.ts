import { type Action, EMPTY_STATE, put, replay, type Subscription, withActions } from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { checkReplication } from './replication.ts';
import { leaderValidator } from './validator.ts';

const subscription = (revision: number) => put('subscriptions', { id: 1, revision } as Subscription);
const advance = (from: string | undefined, position: string, copies = {}): Action => ({
  kind: 'progress',
  subscription: 1,
  revision: 0,
  from: from === undefined ? undefined : { position: from, copies: {} },
  progress: { position, copies },
});
const start = withActions(EMPTY_STATE, [subscription(0), advance(undefined, 'a')]);

test('a worker commits only from the position and the revision that the log has', () => {
  const after = (action: Action) => () => checkReplication(withActions(start, [action]), advance('a', 'b'));
  expect(after(advance('a', 'a'))).not.toThrow();
  expect(after(advance('a', 'b'))).toThrow('another worker');
  expect(after(subscription(1))).toThrow('altered');
  expect(after({ kind: 'drop', from: 'subscriptions', key: 1 })).toThrow('altered');
});

test('of two workers that make the same first copy, only one commits', () => {
  const copy = advance('a', 'a', { 7: { revision: 0, position: 'c' } });
  expect(() => checkReplication(start, copy)).not.toThrow();
  expect(() => checkReplication(withActions(start, [copy]), copy)).toThrow('another worker');
});

test('writers wait for a replicated truncate that has lost twice, though each attempt is a new transaction', () => {
  const validate = leaderValidator(() => 0);
  const write: Action = { kind: 'addSegments', table: 5, cause: 'insert', segments: [] };
  const truncate: Action[] = [{ kind: 'truncate', table: 5, cause: 'truncate' }, advance('a', 'b')];
  const state = replay(start, [
    { version: 1, actions: [put('tables', { id: 5, name: 'busy' } as never)] },
    { version: 2, actions: [write] },
  ]);
  let asked = 0;
  const ask = (snapshot: number, actions: Action[]) => () =>
    validate(state, { transaction: `t${asked++}`, startedAt: snapshot, snapshot, created: [], actions });
  expect(ask(1, truncate)).toThrow('was written');
  expect(ask(2, [write])).not.toThrow();
  expect(ask(1, truncate)).toThrow('was written');
  expect(ask(2, [advance(undefined, 'a')])).not.toThrow();
  expect(ask(2, [write])).toThrow('about to be altered');
  expect(ask(2, truncate)).not.toThrow();
  expect(ask(2, [write])).not.toThrow();
});
