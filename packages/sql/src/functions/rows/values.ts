// Makes rows, and takes them apart.

import { BOOLEAN, fieldsOf, type RowType, rowType, sameType, TEXT, typeName, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { checkLimit } from '../../limits.ts';
import type { Expression } from '../../plan/expression.ts';
import { call, constantOf, integerLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { outputText } from '../library/output.ts';
import { elementOf, lacksLength } from '../types/categories.ts';
import { collationOf } from '../types/collation.ts';
import { valueType } from './row-sql.ts';

export interface Member {
  readonly name: string;
  readonly expression: Expression;
}

/** The text of these is not their type's own. */
const LOOKED_UP = /^(reg|.*vector$|record$)/;

export function checkRowType(type: RowType): RowType {
  checkLimit('rowFields', type.parts?.length ?? 0);
  for (const part of type.parts ?? []) {
    checkLimit('rowDepth', part.depth + 1);
    if ([part.type, elementOf(part.type)].some(({ domain }) => LOOKED_UP.test(domain ?? '')))
      throw unsupported(`a row with a field of type ${typeName(part.type)}`);
  }
  return type;
}

export function makeRow(build: Builder, members: readonly Member[], own?: RowType): Expression {
  const declared = own ? fieldsOf(own) : [];
  const fields = members.map(({ name, expression }, at) => ({ ...declared[at], name, type: expression.type }));
  const values = members.map(({ expression }) => expression);
  return rowOf(build, values, checkRowType(rowType(fields, own)));
}

/** The values have the types of the fields. */
export function rowOf(build: Builder, values: readonly Expression[], type: RowType): Expression {
  const held = (value: Expression): Expression => {
    if (value.type.kind === 'unknown') return { ...value, type: TEXT };
    return lacksLength(value.type) ? outputText(build, value) : value;
  };
  return call('row', values.map(held), type);
}

/** What a row is made of, if that can be seen. */
export function membersOf(row: Expression): Expression[] | undefined {
  if (row.kind !== 'call' || row.name !== 'row' || row.type.kind !== 'row') return undefined;
  const fields = fieldsOf(row.type);
  return row.args.map((value, at) => (fields[at]?.type.kind === 'unknown' ? { ...value, type: UNKNOWN } : value));
}

/** NULL unless the condition is true. */
export const onlyIf = (condition: Expression, value: Expression): Expression =>
  call('only if', [condition, value], value.type);

/** For a function that gives NULL for a NULL row, and that does better with the members of one. */
export function overRow(row: Expression, compute: (row: Expression) => Expression): Expression {
  if (row.kind !== 'call' || row.name !== 'only if') return compute(row);
  return onlyIf(present(row.args[0]), compute(present(row.args[1])));
}

export function fieldAt(whole: Expression, position: number): Expression {
  const type = valueType(present(fieldsOf(whole.type as RowType)[position]).type);
  return overRow(whole, (row) => {
    const member = row.kind === 'call' && row.name === 'row' ? row.args[position] : undefined;
    const isIt = member && sameType(member.type, type) && collationOf(member.type) === collationOf(type);
    return isIt ? member : call('row field', [row, integerLiteral(position)], type);
  });
}

/** A NULL row becomes one of NULLs. A field that has been changed already is changed in place, and not computed twice. */
export function withField(row: Expression, position: number, change: (old: Expression) => Expression): Expression {
  const [base, at, value] = row.kind === 'call' && row.name === 'row with' ? row.args : [];
  if (!base || !at || !value)
    return call('row with', [row, integerLiteral(position), change(fieldAt(row, position))], row.type);
  const isSame = Number(constantOf(at)) === position;
  return call(
    'row with',
    isSame ? [base, at, change(value)] : [withField(base, position, change), at, value],
    row.type,
  );
}

export function positionOfField(type: RowType, name: string): number {
  const position = fieldsOf(type).findIndex((field) => field.name === name);
  if (position >= 0) return position;
  const place = type.id === undefined ? 'record data type' : `data type ${typeName(type)}`;
  throw new ColonnadeError('42703', `column "${name}" not found in ${place}`);
}

/** A row IS NULL if all its fields are, and IS NOT NULL if none is. */
export function rowNullTest(row: Expression, isNull: boolean): Expression {
  const values = isNull ? 0 : fieldsOf(row.type as RowType).length;
  return call(isNull ? 'row is null' : 'row is not null', [row, integerLiteral(values)], BOOLEAN);
}
