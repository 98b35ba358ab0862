import { isWhole } from '@colonnade/catalog';
import { type Aggregate, type AggregateCall, type ColumnMaker, type Expression, literal } from '@colonnade/sql';
import { isCall, signatureOf } from '../analysis/conditions.ts';
import { conditional } from './expressions.ts';
import { type Item, passOn } from './operators.ts';

type Calls = Aggregate['aggregates'];

/** Calls over groups, and how each of the calls that they stand for follows from them. */
export interface Totals {
  readonly calls: Calls;
  readonly results: readonly Item[];
}

export const SKIP_NULLS: ReadonlySet<string> = new Set(['count', 'sum', 'min', 'max']);

/**
 * In a group whose rows all pass a test or all fail it, `sum(CASE WHEN test THEN x END)` is
 * `CASE WHEN test THEN sum(x) END`, and likewise with FILTER. The results must be merged, since a count may be NULL.
 */
export function testsAfterTotals(partials: Calls, newColumn: ColumnMaker): Totals {
  const calls = new Map<string, Calls[number]>();
  const results = partials.map(({ column, call }): Item => {
    const apart = withoutTests(call);
    if (!apart) {
      calls.set(signatureOf(column), { column, call });
      return passOn(column);
    }
    const key = `${call.name}(${apart.call.args.map(signatureOf)})`;
    const total = calls.get(key) ?? { column: newColumn(column.name, column.type), call: apart.call };
    calls.set(key, total);
    return { column, expression: apart.tested(total.column) };
  });
  return { calls: [...calls.values()], results };
}

function withoutTests(call: AggregateCall): { call: AggregateCall; tested(total: Expression): Expression } | undefined {
  const { name, args, filter, type } = call;
  // A sum of other numbers might overflow on the rows that fail.
  if (!SKIP_NULLS.has(name) || (name === 'sum' && !args.every((arg) => isWhole(arg.type)))) return undefined;
  const [test, value, otherwise, more] = args[0] && isCall(args[0], 'case') ? args[0].args : [];
  const constant = otherwise?.kind === 'literal' && !more ? otherwise.value : undefined;
  const isNeutral = constant === null || (constant === 0n && name === 'sum');
  const filtered = (total: Expression): Expression => (filter ? conditional(filter, total) : total);
  if (!test || !value || !isNeutral) return filter && { call: { ...call, filter: undefined }, tested: filtered };
  return {
    call: { ...call, args: [value], filter: undefined },
    tested: (total) => filtered(conditional(test, total, literal(type, constant))),
  };
}
