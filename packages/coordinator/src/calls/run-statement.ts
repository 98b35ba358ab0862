import type { ArrowMessage } from '@colonnade/client';
import type { Statement } from '@colonnade/sql';
import { settlingReferences } from '../definitions/references/settle-references.ts';
import { checkLasting } from '../names/temporary.ts';
import { readyForLists } from '../queries/long-lists.ts';
import { readyForPast } from '../queries/past-moments.ts';
import type { StatementContext } from '../session/contexts.ts';
import { requireSession } from '../session/session.ts';
import type { Descriptors } from '../statements/descriptor.ts';
import type { Result } from '../statements/result.ts';
import { checkClonesApart } from '../tables/clones.ts';
import type { Call } from './call.ts';
import { insertWithOthers } from './shared-inserts.ts';

/** Runs a statement in the way that its descriptor asks for. */
export async function* runStatement(
  descriptors: Descriptors,
  call: Call,
  statement: Statement,
): AsyncGenerator<ArrowMessage, Result> {
  const descriptor = descriptors.descriptorOf(statement);
  if ('control' in descriptor) {
    const block = {
      session: requireSession(call.session, 'a transaction'),
      notices: call.notices,
      context: () => call.context(),
    };
    return call.inTurn(async () => descriptor.control(block, statement));
  }
  if ('substitute' in descriptor) {
    const other = await call.inTurn(async () => descriptor.substitute(await call.context(), statement));
    call.continueWith(other);
    return yield* runStatement(descriptors, call, other.statement);
  }
  if ('stream' in descriptor) {
    const { rows, checkLists } = await call.inTurn(() =>
      call.read(async (context) => {
        await call.takeTurn(context);
        await readyForPast(context);
        const checkLists = await readyForLists(context, statement);
        return { rows: await descriptor.stream(context, statement), checkLists };
      }),
    );
    const result = yield* rows;
    await checkLists();
    return result;
  }
  const run = async (context: StatementContext): Promise<Result> => {
    // One that cancels a query or only sets a parameter must not wait for those that run.
    if (!descriptor.beforeSnapshot && statement.kind !== 'cancel') await call.takeTurn(context);
    await readyForPast(context);
    const checkLists = await readyForLists(context, statement);
    const start = context.transaction.actions.length;
    const result = await settlingReferences(context, statement, async () =>
      descriptor.run(context, statement, descriptors),
    );
    checkLasting(context, context.transaction.actions.slice(start));
    checkClonesApart(context.state, context.transaction.actions.slice(start));
    await checkLists();
    return result;
  };
  if (descriptor.beforeSnapshot) return call.inTurn(async () => run(await call.context(false)));
  if (statement.kind === 'insert')
    return call.inTurn(async () => (await insertWithOthers(call, statement)) ?? call.write(run));
  return call.inTurn(async () => (descriptors.writes(statement) ? call.write(run) : call.read(run)));
}
