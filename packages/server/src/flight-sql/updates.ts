// What DoPut does with statements: it binds their parameters, and runs them for their effect.
import type { Caller } from '@colonnade/coordinator';
import { type handles, type query, unsupported } from '@colonnade/protocol';
import type { ArrowStream } from './arrow-stream.ts';
import { statementHandle } from './commands.ts';
import type { SqlContext } from './context.ts';
import { parse } from './statements.ts';

type ParameterRows = AsyncGenerator<query.Parameter[]>;

/** Gives the handle of the statement with these parameters. */
export async function bind(
  context: SqlContext,
  handle: handles.StatementHandle,
  stream: ArrowStream | undefined,
): Promise<Uint8Array> {
  const { caller, bound } = context;
  bound.forget(caller, handle);
  let parameters: query.Parameter[] | undefined;
  for await (const row of parameterRows(context, stream)) {
    if (parameters) throw unsupported('a query with several rows of parameters', { hint: 'Execute it as an update.' });
    parameters = row;
  }
  const complete = { ...handle, parameters: parameters ?? [] };
  bound.keep(caller, complete);
  return statementHandle.pack(complete);
}

/** Runs the statement once for each row of parameters, all or nothing, and gives the sum of their counts. */
export function update(context: SqlContext, handle: handles.StatementHandle, stream?: ArrowStream): Promise<number> {
  const { transactions } = context;
  return transactions.within(context.caller, handle.transactionId, async (caller) => {
    const statement = await parse(context.coordinator, caller, handle.sql);
    const run = async (runner: Caller, parameters: query.Parameter[]): Promise<number> =>
      (await transactions.execute(runner, handle.sql, parameters, statement)).rowCount;
    const rows = parameterRows(context, stream);
    const [first, second] = [await rows.next(), await rows.next()];
    if (first.done) return 0;
    // A statement by itself is tried again by the server after a conflict.
    if (second.done) return run(caller, first.value);
    return transactions.atomically(caller, async (inside) => {
      let count = (await run(inside, first.value)) + (await run(inside, second.value));
      for await (const row of rows) count += await run(inside, row);
      return count;
    });
  });
}

async function* parameterRows({ caller, coordinator }: SqlContext, stream: ArrowStream | undefined): ParameterRows {
  // To read parameters is part of a call that has been taken, or of a transaction, which a drain lets finish.
  if (stream) yield* coordinator.parameterRows({ ...caller, keepsTime: true }, stream.schema, stream.batches);
  else yield [];
}
