import { randomUUID } from 'node:crypto';
import { ColonnadeError, type flight, flightSql, unsupported } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import { type Case, dispatch, on, savepointHandle, sqlCommand, statementHandle } from './commands.ts';
import type { SqlContext } from './context.ts';
import { handleOf, prepare } from './statements.ts';

const { END_TRANSACTION_COMMIT, END_TRANSACTION_ROLLBACK } = flightSql.ActionEndTransactionRequest_EndTransaction;
const { END_SAVEPOINT_RELEASE, END_SAVEPOINT_ROLLBACK } = flightSql.ActionEndSavepointRequest_EndSavepoint;

interface Action {
  readonly description: string;
  /** Gives the body of the result, if there is one. */
  request(context: SqlContext): Case<Promise<Uint8Array | undefined>>;
}

const ACTIONS: Readonly<Record<string, Action>> = {
  CreatePreparedStatement: {
    description: 'Describes a statement and its parameters, and gives a handle for it.',
    request: (context) =>
      on('ActionCreatePreparedStatementRequest', async (request) =>
        sqlCommand('ActionCreatePreparedStatementResult').pack(await prepare(context, handleOf(request))),
      ),
  },
  ClosePreparedStatement: {
    description: 'Forgets the parameters that are bound to a statement.',
    request: ({ caller, bound }) =>
      on('ActionClosePreparedStatementRequest', async ({ preparedStatementHandle }) => {
        bound.forget(caller, statementHandle.unpack(preparedStatementHandle));
        return undefined;
      }),
  },
  BeginTransaction: {
    description: 'Begins a transaction on this coordinator.',
    request: ({ caller, client, transactions, successors }) =>
      on('ActionBeginTransactionRequest', async () => {
        const transactionId = await transactions.begin(caller);
        successors.begin(client, transactionId);
        return sqlCommand('ActionBeginTransactionResult').pack({ transactionId });
      }),
  },
  EndTransaction: {
    description: 'Commits or rolls back a transaction.',
    request: ({ caller, client, transactions, successors }) =>
      on('ActionEndTransactionRequest', async ({ transactionId, action }) => {
        successors.end(client, transactionId);
        if (action === END_TRANSACTION_COMMIT) await transactions.commit(caller, transactionId);
        else if (action === END_TRANSACTION_ROLLBACK) transactions.rollBack(caller, transactionId);
        else throw new ColonnadeError('22023', 'EndTransaction must say whether to commit or to roll back');
        return undefined;
      }),
  },
  BeginSavepoint: {
    description: 'Sets a savepoint in a transaction.',
    request: (context) =>
      on('ActionBeginSavepointRequest', async ({ transactionId }) => {
        // Its id tells it from others of the same name, so the client's name for it has no use here.
        const savepointId = savepointHandle.pack({ transactionId, name: randomUUID() });
        await onSavepoint(context, 'SAVEPOINT', savepointId);
        return sqlCommand('ActionBeginSavepointResult').pack({ savepointId });
      }),
  },
  EndSavepoint: {
    description: 'Releases a savepoint, or rolls back to it.',
    request: (context) =>
      on('ActionEndSavepointRequest', async ({ savepointId, action }) => {
        if (action === END_SAVEPOINT_RELEASE) await onSavepoint(context, 'RELEASE', savepointId);
        else if (action === END_SAVEPOINT_ROLLBACK) await onSavepoint(context, 'ROLLBACK TO', savepointId);
        else throw new ColonnadeError('22023', 'EndSavepoint must say whether to release or to roll back');
        return undefined;
      }),
  },
};

export const ACTION_TYPES: readonly flight.ActionType[] = Object.entries(ACTIONS).map(([type, { description }]) => ({
  type,
  description,
}));

export async function* doAction(context: SqlContext, { type, body }: flight.Action): AsyncGenerator<flight.Result> {
  const action = Object.hasOwn(ACTIONS, type) && ACTIONS[type];
  if (!action) throw unsupported(`the action "${type}"`);
  const result = await dispatch(type, body, [action.request(context)]);
  if (result) yield { body: result };
}

async function onSavepoint({ caller, transactions }: SqlContext, verb: string, id: Uint8Array): Promise<void> {
  const { transactionId, name } = savepointHandle.unpack(id);
  if (transactionId.length === 0) throw new ColonnadeError('25P01', 'a savepoint needs a transaction');
  await transactions.within(caller, transactionId, (inside) =>
    transactions.execute(inside, `${verb} ${quoteIdentifier(name)}`),
  );
}
