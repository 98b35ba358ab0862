// A driver's batch is one INSERT with many sets of parameters. Its rows are written together.
import { isDeepStrictEqual } from 'node:util';
import type { StoredTable } from '@colonnade/catalog';
import { takingTurns } from '@colonnade/protocol';
import { type Branch, type Expression, isEffectCall, mapOperands, someTermOfPlan, type Values } from '@colonnade/sql';
import { callsSequences } from '../queries/run-query.ts';
import type { Repeats, WriteContext } from '../session/contexts.ts';
import { keepingReferences } from './constraints/end-of-statement.ts';
import { refersToItself, withOwnNumbers } from './insert-groups.ts';
import { insertRows } from './insert-rows.ts';

/**
 * Gives the number of rows of each statement. It gives nothing, and has changed nothing, if they must run one by one:
 * so it is the statement at fault that gets an error.
 */
export async function insertWithRepeats(
  context: WriteContext,
  table: StoredTable,
  first: Branch,
  bind: (parameters: Repeats['parameters'][number]) => Branch,
): Promise<number | undefined> {
  const { transaction, request, signal, notices } = context;
  const values = valuesOf(first);
  if (!request.repeats || !values || refersToItself(context, table)) return undefined;
  const [start, noticed] = [transaction.actions.length, notices.length];
  const pause = takingTurns(signal);
  try {
    const [rows, shape] = [[...values.rows], shapeOf(first, values)];
    for (const parameters of request.repeats.parameters) {
      const next = bind(parameters);
      const own = valuesOf(next);
      if (own?.rows.length !== values.rows.length || !isDeepStrictEqual(shapeOf(next, own), shape)) return undefined;
      rows.push(...own.rows);
      await pause();
    }
    const input = { ...values, rows };
    const all = { ...first, plan: first.plan.kind === 'project' ? { ...first.plan, input } : input };
    await keepingReferences(context, async () => insertRows(context, table, await withOwnNumbers(context, all)));
  } catch {
    signal.throwIfAborted();
    transaction.rollBackTo(start);
    notices.length = noticed;
    return undefined;
  }
  request.repeats.onDone();
  return values.rows.length;
}

/** The list that the rows come from, if no statement could see another's rows, or take a sequence's values out of turn. */
function valuesOf({ plan }: Branch): Values | undefined {
  const input = plan.kind === 'project' ? plan.input : plan;
  if (input.kind !== 'values' || input.columns.length === 0 || callsSequences(input)) return undefined;
  // Any other effect would be had twice if the statements then ran one by one.
  const isBarred = (term: Expression): boolean =>
    term.kind === 'subquery' || (isEffectCall(term) && !term.name.endsWith('nextval'));
  return someTermOfPlan(plan, isBarred) ? undefined : input;
}

/** What is made of the list's rows, with its columns numbered by their places. */
function shapeOf({ plan, columns }: Branch, values: Values): Expression[] {
  const placed = (term: Expression): Expression =>
    term.kind === 'column'
      ? { ...term, id: values.columns.findIndex(({ id }) => id === term.id) }
      : mapOperands(term, placed);
  const items = plan.kind === 'project' ? plan.items : [];
  return columns.map((wanted) => placed(items.find(({ column }) => column.id === wanted.id)?.expression ?? wanted));
}
