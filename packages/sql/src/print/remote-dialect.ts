import { descriptionOf, type SqlType } from '@colonnade/catalog';
import type { AggregateCall, Expression, SortKey } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import { columnsOf, operandsOf } from '../plan/traverse.ts';
import { CLUSTER_SYNTAX } from './colonnade-syntax.ts';
import { canPrint, printPlan } from './plan.ts';
import type { Syntax } from './syntax.ts';

/** What another database computes exactly as we would, and the text that asks it to. It can always pick columns. */
export interface RemoteDialect {
  /** With its operands, but not the plans of its subqueries. */
  computes(expression: Expression): boolean;
  /** Apart from its children and its expressions. */
  runs(operator: Plan): boolean;
  print(branch: Branch): string;
  /** Dialects with the same value compute and run the same, so a plan may be kept. Only `print` may differ. */
  readonly fixed?: string;
}

/** With DISTINCT, SQL allows an order only by the arguments as they are written. */
function hasWrittenOrder({ distinct, order, args }: AggregateCall): boolean {
  return !distinct || order.every(({ column }) => args.some((arg) => arg.kind === 'column' && arg.id === column.id));
}

const isLocal = ({ type }: { readonly type: SqlType }): boolean => descriptionOf(type).local === true;

/** Those that it does more with than pass on, apart from its expressions. */
function valuesReadBy(operator: Plan): readonly { readonly type: SqlType }[] {
  const keys = (order: readonly SortKey[]): Expression[] => order.map(({ column }) => column);
  const within = ({ call }: { readonly call: AggregateCall }): Expression[] => [...call.args, ...keys(call.order)];
  if (operator.kind === 'sort') return keys(operator.keys);
  if (operator.kind === 'aggregate') return [...operator.groups, ...operator.aggregates.flatMap(within)];
  if (operator.kind === 'window')
    return [...operator.partition, ...keys(operator.order), ...operator.functions.flatMap(within)];
  return ['scan', 'filter', 'project', 'join', 'barrier'].includes(operator.kind) ? [] : columnsOf(operator);
}

/** The dialect of a database that runs whatever can be written in this syntax. */
export function dialectOf(syntax: Syntax): RemoteDialect {
  const computes = (expression: Expression): boolean =>
    expression.kind === 'column' ||
    (![expression, ...operandsOf(expression)].some(isLocal) &&
      (expression.kind !== 'call' || canPrint(expression, syntax)) &&
      operandsOf(expression).every(computes));
  return {
    computes,
    runs(operator) {
      if (valuesReadBy(operator).some(isLocal)) return false;
      if (operator.kind === 'generate') return operator.calls.every((call) => canPrint(call, syntax));
      const items =
        operator.kind === 'aggregate' ? operator.aggregates : operator.kind === 'window' ? operator.functions : [];
      return items.every(({ call }) => canPrint(call, syntax) && hasWrittenOrder(call));
    },
    print: (branch) => printPlan(branch, syntax).sql,
  };
}

export const COLONNADE_DIALECT = dialectOf(CLUSTER_SYNTAX);
