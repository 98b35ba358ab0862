// What one table's definition says of its columns, as it is said of another table's columns of the same names.

import {
  type ExpressionMap,
  type Index,
  isConstraint,
  type KeyPart,
  keyPartsOf,
  type RowExpression,
  type Table,
  valueOfPart,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { expressionShape } from '@colonnade/sql';
import { requireColumn } from '../names/lookup.ts';

type Columns = Pick<Table, 'name' | 'columns'>;

const idIn = (table: Columns, other: Columns, column: number): number =>
  requireColumn(table, valueOfPart(other, { column }).name).id;

/** The ids in one table of another's columns. */
export const idsIn = (table: Columns, other: Columns, ids: readonly number[]): number[] =>
  ids.map((id) => idIn(table, other, id));

export function expressionsIn(table: Columns, other: Columns): ExpressionMap {
  return (expression) => ({
    ...expression,
    columns: expression.columns.map(({ id, name }) => ({ id: idIn(table, other, id), name })),
  });
}

export function partsIn(table: Columns, other: Columns, parts: readonly KeyPart[]): KeyPart[] {
  return parts.map(({ column, expression, ...rest }) =>
    expression
      ? { ...rest, expression: expressionsIn(table, other)(expression) }
      : { ...rest, column: idIn(table, other, present(column)) },
  );
}

/** It has no name yet, and none of the marks that belong to one table. */
export function indexIn(table: Columns, other: Columns, index: Index): Omit<Index, 'name'> {
  const { name, partOf, invalid, clustered, replicaIdentity, columns, parts, where, include, ...rest } = index;
  return {
    ...rest,
    columns: idsIn(table, other, columns),
    ...(parts && { parts: partsIn(table, other, parts) }),
    ...(where && { where: expressionsIn(table, other)(where) }),
    ...(include && { include: idsIn(table, other, include) }),
  };
}

/** It is the same for two indexes of which one may be a partition's part of the other. */
export function indexShape(table: Columns, index: Index): string {
  const { kind, method, nullsNotDistinct, where, include = [] } = index;
  const shape = (expression: RowExpression | undefined): string | undefined =>
    expression && expressionShape(expression, table);
  const parts = keyPartsOf(index).map((part) => [
    shape(part.expression) ?? valueOfPart(table, part).name,
    part.collation,
    part.operatorClass,
  ]);
  const included = include.map((column) => valueOfPart(table, { column }).name);
  return JSON.stringify([kind === 'index', method, !nullsNotDistinct, parts, shape(where), included]);
}

/** A constraint's part must be a constraint too. */
export function canBePart(partition: Columns, part: Index, parent: Columns, whole: Index): boolean {
  return (isConstraint(part) || !isConstraint(whole)) && indexShape(partition, part) === indexShape(parent, whole);
}
