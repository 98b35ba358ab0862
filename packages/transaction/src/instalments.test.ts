import {
  type Action,
  actionsToRestore,
  type DataAction,
  dataOf,
  drop,
  EMPTY_STATE,
  type Proposal,
  put,
  replay,
  withActions,
} from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { logInInstalments } from './instalments.ts';
import { rebase } from './rebase.ts';
import { Transactions } from './transactions.ts';

const ENTRY_LIMIT = 24 * 2 ** 20;
const columns = { 1: { nulls: 0, sketch: 'x'.repeat(5000) } };

/** A transaction that makes table 7, and has logged so many segments for it. */
async function begun(segments: number) {
  const node = put('nodes', { name: 'a', role: 'both', address: '', status: 'active' });
  const log = {
    state: replay(EMPTY_STATE, [{ version: 1, actions: [node, put('shards', { id: 1, placement: ['a'] })] }]),
    sizes: [] as number[],
    head: async () => log.state,
    async commit(proposal: Proposal) {
      const actions = rebase(log.state, proposal);
      log.sizes.push(JSON.stringify(actions).length);
      log.state = replay(log.state, [{ version: log.state.version + 1, actions }]);
      return log.state.version;
    },
  };
  const transactions = new Transactions(log as never);
  const transaction = await transactions.begin();
  const additions = Array.from({ length: segments }, (_, id): DataAction => {
    const segment = { id: `1-${id}`, rows: 1, bytes: 1, checksum: 0, columns, shard: 1, replicas: ['a'] };
    return { kind: 'addSegments', table: 7, cause: 'insert', segments: [segment] };
  });
  const action = await logInInstalments(transactions, transaction, additions);
  const other = (done: Action) => transactions.autocommit((rival) => rival.add([done]));
  return { log, transaction, action, other };
}

test('more segments than one entry holds appear all at once, also after a checkpoint', async () => {
  const { log, transaction, action, other } = await begun(6000);
  await other({ kind: 'horizon', version: transaction.startedAt });
  expect(log.state.data.size).toBe(0);
  const restarted = withActions(EMPTY_STATE, [...actionsToRestore(log.state), { kind: 'horizon', version: 1 }]);
  transaction.add([put('tables', { id: 7 } as never), action]);
  await transaction.commit();
  expect(log.sizes.reduce((sum, size) => sum + size)).toBeGreaterThan(ENTRY_LIMIT);
  expect(Math.max(...log.sizes)).toBeLessThan(ENTRY_LIMIT / 4);
  for (const state of [log.state, withActions(restarted, [action])]) {
    expect(dataOf(state, 7).segments).toHaveLength(6000);
    expect(state.instalments).toEqual([]);
  }
});

test('the horizon clears the instalments of a transaction that can no longer commit', async () => {
  const { log, transaction, action, other } = await begun(1);
  await other({ kind: 'horizon', version: log.state.version });
  expect(log.state.instalments).toEqual([]);
  transaction.add([action]);
  await expect(transaction.commit()).rejects.toMatchObject({ code: '72000' });
});

test('segments whose replica has left meanwhile do not commit', async () => {
  const { transaction, action, other } = await begun(1);
  await other(drop('nodes', 'a'));
  transaction.add([action]);
  await expect(transaction.commit()).rejects.toMatchObject({ code: '40000' });
});
