// A computed value gets a scale or a length here that PostgreSQL would not give it. A table that is made from a query
// must not take those on, or it would round what is inserted later.
import { rowIn, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { baseType, elementOf } from '../functions/types/categories.ts';
import { collatedType, INDETERMINATE } from '../functions/types/collation.ts';
import type { Column, Expression } from '../plan/expression.ts';

const declared = new WeakSet<Column>();

/** Notes that the column's type, with its modifiers, is one that a user wrote: in a table or in a cast. */
export function declare(column: Column): void {
  declared.add(column);
}

/** Gives the column the modifiers of its sources, if they all have declared ones. */
export function declareLike(column: Column, ...sources: readonly Expression[]): void {
  if (sources.every(isDeclared)) declare(column);
}

/** An operand of another type would have been converted, so operands that are declared have the call's type. */
export function isDeclared(expression: Expression): boolean {
  if (expression.kind === 'column') return declared.has(expression);
  if (expression.kind === 'subquery') return 'column' in expression && isDeclared(expression.column);
  if (expression.kind === 'literal') return false;
  const { name, args } = expression;
  if (name === 'case') return args.every((arg, at) => (at % 2 === 0 && at < args.length - 1) || isDeclared(arg));
  if (name === 'nullif' || name.startsWith('subscript array')) return args.slice(0, 1).every(isDeclared);
  return ['coalesce', 'greatest', 'least'].includes(name) && args.every(isDeclared);
}

/** The type of a table's column that is made from this one. A `char` needs its length, to be padded. */
export function storedType(column: Column): SqlType {
  if (column.type.collation === INDETERMINATE)
    throw new ColonnadeError('42P22', `no collation was derived for column "${column.name}"`);
  checkStorable(column.type);
  const { kind, domain } = elementOf(column.type);
  return declared.has(column) || kind === 'char' || domain
    ? column.type
    : collatedType(baseType(column.type), column.type.collation);
}

/** A copy of a table's row type would not follow changes to the table. */
export function checkStorable(type: SqlType): void {
  const row = rowIn(type);
  if (row && row.id === undefined) throw new ColonnadeError('42P16', 'a column cannot have the pseudo-type record');
  if (row?.ofTable)
    throw unsupported(`a column of the row type of table "${row.name}"`, { hint: 'Use a type made by CREATE TYPE.' });
}
