import type { WriteContext } from '../../session/contexts.ts';
import { checkReferences } from './check-references.ts';
import { runReferentialActions } from './referential-actions.ts';

/** Runs a statement's writes, and then what foreign keys make of them. A subscription's changes do not come this way. */
export async function keepingReferences<T>(context: WriteContext, write: () => Promise<T>): Promise<T> {
  const start = context.transaction.actions.length;
  const result = await write();
  await runReferentialActions(context, start);
  await checkReferences(context, { start });
  return result;
}
