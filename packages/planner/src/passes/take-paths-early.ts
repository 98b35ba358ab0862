import {
  type Column,
  type ColumnMaker,
  describeExpression,
  type Expression,
  mapExpressions,
  mapOperands,
  type Plan,
} from '@colonnade/sql';
import { outputsOf } from '../analysis/columns.ts';
import { signatureOf } from '../analysis/conditions.ts';
import { pathReadOf } from '../analysis/document-paths.ts';
import { readsRemoteTable } from '../analysis/remote.ts';
import { extended, passesOn, passOn } from '../compose/operators.ts';
import { providing, type WithColumn, widenInput } from '../compose/providing.ts';
import type { Planning } from '../planning.ts';

interface Wanted {
  readonly document: Column;
  readonly expression: Expression;
  readonly newColumn: ColumnMaker;
}

const mayMoveRows = ({ kind }: Plan): boolean => kind === 'join' || kind === 'window';

/** Looks up a jsonb path below the joins and windows, so that only its values move, and not the documents. It cannot fail. */
export function takePathsEarly(plan: Plan, { newColumn }: Planning): Plan {
  return providing(plan, (provide) => {
    const visit = (expression: Expression): Expression => {
      const document = pathReadOf(expression)?.document;
      const taken =
        document && provide(document, (input) => take(input, { document, expression, newColumn }, mayMoveRows(plan)));
      return taken ?? mapOperands(expression, visit);
    };
    return mapExpressions(plan, visit);
  });
}

function take(plan: Plan, wanted: Wanted, moves: boolean): WithColumn | undefined {
  const { document, expression, newColumn } = wanted;
  const below = (): WithColumn | undefined =>
    widenInput(plan, document, (input) => take(input, wanted, moves || mayMoveRows(plan)));
  if (mayMoveRows(plan) || (plan.kind === 'filter' && plan.input.kind !== 'scan')) return below();
  if (plan.kind === 'project' && plan.items.some((item) => item.column.id === document.id && passesOn(item))) {
    const known = plan.items.find((item) => signatureOf(item.expression) === signatureOf(expression));
    if (known) return { plan, column: known.column };
    const found = below();
    if (found?.plan.kind !== 'project' || outputsOf(plan).has(found.column.id)) return found;
    return { ...found, plan: { ...found.plan, items: [...plan.items, passOn(found.column)] } };
  }
  if (!moves || readsRemoteTable(plan)) return undefined;
  const column = newColumn(describeExpression(expression), expression.type);
  return { plan: extended(plan, [{ column, expression }]), column };
}
