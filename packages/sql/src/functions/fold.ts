import type { Value } from '@colonnade/catalog';
import type { Call, Expression, Literal } from '../plan/expression.ts';
import { constantOf, literal } from './constructors.ts';
import { definitionOf } from './table.ts';
import { unlessItFails } from './values/errors.ts';

/** The call's value, if its arguments are literals and it can be computed here. A call that would fail is left. */
export function foldCall(call: Call): Literal | undefined {
  if (!call.args.every((arg) => arg.kind === 'literal')) return undefined;
  const { fold, takesNull, returnsSet } = definitionOf(call);
  const values = call.args.map(constantOf);
  if (values.includes(null) && !takesNull) return returnsSet ? undefined : literal(call.type, null);
  if (!fold || values.length > MAX_FOLDED_ARGUMENTS) return undefined;
  const value = unlessItFails(() => fold(call, ...(values as NonNullable<Value>[])));
  return value === undefined ? undefined : literal(call.type, value);
}

/** They are passed on the stack. */
const MAX_FOLDED_ARGUMENTS = 1000;

export function folded(call: Call): Expression {
  return foldCall(call) ?? call;
}
