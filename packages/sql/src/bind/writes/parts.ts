// Writing a part of a column, as in `SET a[1] = …` or `SET c.f = …`.

import { fieldsOf, type RowType, type SqlType, type TableColumn, typeName } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { A_Indices, Node } from 'libpg-query';
import { canCoerce, coerce, refusingPadding } from '../../functions/index.ts';
import { positionOfField, withField } from '../../functions/rows/values.ts';
import { partOfArray, typeOfPart, withPartOfArray } from '../../functions/subscripts.ts';
import { bodiesOf, bodyIf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { withJsonAt } from '../expressions/json-subscripts.ts';
import { bindIndices } from '../expressions/subscripts.ts';
import { type Scope, spend } from '../scope.ts';
import { isVolatileCall } from '../terms.ts';

export const defaultForPart = (): ColonnadeError =>
  new ColonnadeError('0A000', 'cannot set a part of a column to DEFAULT');

/** The name of a field, or all the subscripts before the next name. */
function firstStep(steps: readonly Node[]): { name?: string | undefined; indices: A_Indices[]; rest: readonly Node[] } {
  if (steps.some((step) => 'A_Star' in step)) throw unsupported('row expansion via "*" in this place');
  const name = bodyIf(steps[0], 'String')?.sval;
  if (name !== undefined) return { name, indices: [], rest: steps.slice(1) };
  const next = steps.findIndex((step) => 'String' in step);
  const end = next < 0 ? steps.length : next;
  return { indices: bodiesOf(steps.slice(0, end), 'A_Indices'), rest: steps.slice(end) };
}

function asRow(type: SqlType, name: string): RowType {
  if (type.kind === 'row') return type;
  throw new ColonnadeError('42804', `cannot assign to field "${name}", as type ${typeName(type)} is not composite`);
}

/** The type of the part that the steps lead to. */
export function typeAfter(type: SqlType, steps: readonly Node[]): SqlType {
  if (steps.length === 0) return type;
  const { name, indices, rest } = firstStep(steps);
  if (name !== undefined) {
    const row = asRow(type, name);
    return typeAfter(present(fieldsOf(row)[positionOfField(row, name)]).type, rest);
  }
  const slices = indices.map(({ is_slice }) => ({ isSlice: is_slice === true }));
  return typeAfter(type.kind === 'jsonb' ? type : typeOfPart(type, slices), rest);
}

/** `whole` with the part that the steps lead to replaced. No value means DEFAULT. */
export function withPart(
  whole: Expression,
  steps: readonly Node[],
  value: Expression | undefined,
  column: TableColumn,
  scope: Scope,
): Expression {
  if (!value) throw defaultForPart();
  return replaced(whole, steps, assignedAs(typeAfter(whole.type, steps), value, column, scope), scope);
}

function replaced(whole: Expression, steps: readonly Node[], value: Expression, scope: Scope): Expression {
  if (steps.length === 0) return value;
  const { environment } = scope.context;
  const { name, indices, rest } = firstStep(steps);
  if (name !== undefined)
    return withField(whole, positionOfField(asRow(whole.type, name), name), (old) => replaced(old, rest, value, scope));
  if (whole.type.kind === 'jsonb') return withJsonAt(whole, indices, value, scope);
  if (rest.length === 0) return withPartOfArray(whole, bindIndices(indices, scope), value, environment);
  // The array and its subscripts are computed twice here, and so is any earlier assignment to it.
  const old = partOfArray(whole, bindIndices(indices, scope), environment);
  const isUnrepeatable = (term: Expression): boolean => {
    spend(scope, 'expansion');
    return term.kind === 'subquery' || isVolatileCall(term);
  };
  if (someTerm(old, isUnrepeatable))
    throw unsupported('writing a field of an array’s element beside a subquery or a volatile function');
  return withPartOfArray(whole, bindIndices(indices, scope), replaced(old, rest, value, scope), environment);
}

function assignedAs(type: SqlType, value: Expression, { name }: TableColumn, { context }: Scope): Expression {
  if (canCoerce(value.type, type, 'assignment'))
    return refusingPadding(coerce(value, type, 'assignment', context.environment));
  const types = `${typeName(type)} but expression is of type ${typeName(value.type)}`;
  throw new ColonnadeError('42804', `assignment to a part of "${name}" requires type ${types}`, {
    hint: 'You will need to rewrite or cast the expression.',
  });
}
