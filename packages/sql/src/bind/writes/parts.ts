// Writing a part of a column, as in `SET a[1] = …`.
import { type SqlType, type TableColumn, typeName } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { canCoerce, coerce, refusingPadding } from '../../functions/index.ts';
import { typeOfPart, withPartOfArray } from '../../functions/subscripts.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { bindIndices } from '../expressions/arrays.ts';
import type { Scope } from '../scope.ts';

export const defaultForPart = (): ColonnadeError =>
  new ColonnadeError('0A000', 'cannot set a part of a column to DEFAULT');

/** The type of the part that the steps lead to. */
export function typeAfter(type: SqlType, steps: readonly Node[]): SqlType {
  if (type.kind === 'jsonb' || !steps.every((step) => 'A_Indices' in step))
    throw unsupported('writing a part of a column that is not an array');
  return typeOfPart(
    type,
    bodiesOf(steps, 'A_Indices').map(({ is_slice }) => ({ isSlice: is_slice === true })),
  );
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
  const type = typeAfter(whole.type, steps);
  const subscripts = bindIndices(bodiesOf(steps, 'A_Indices'), scope);
  return withPartOfArray(whole, subscripts, assignedAs(type, value, column, scope), scope.context.environment);
}

function assignedAs(type: SqlType, value: Expression, { name }: TableColumn, { context }: Scope): Expression {
  if (canCoerce(value.type, type, 'assignment'))
    return refusingPadding(coerce(value, type, 'assignment', context.environment));
  const types = `${typeName(type)} but expression is of type ${typeName(value.type)}`;
  throw new ColonnadeError('42804', `subscripted assignment to "${name}" requires type ${types}`, {
    hint: 'You will need to rewrite or cast the expression.',
  });
}
