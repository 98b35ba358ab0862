// Values that a table's definition computes from one row: those of generated columns, indexes and partition keys.

import { type KeyPart, type RowExpression, type SqlType, TEXT, UNKNOWN, valueOfPart } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { coerce, isVolatile } from '../../functions/index.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { type BindContext, writtenIn } from '../context.ts';
import { bindTableExpression } from '../writes/table-expression.ts';
import { bindCheck, type ColumnNamed, type Described, describeCheck } from './checks.ts';

/** What the catalog keeps of one that is written now. `what` is for the error, if it is not immutable. */
export function describeRowValue(
  written: string,
  table: Described & RowExpression['table'],
  context: BindContext,
  what: string,
  type: SqlType = UNKNOWN,
): RowExpression {
  const kept = describeCheck(written, table, context, type);
  checkImmutable(kept, table, context, what);
  return kept;
}

/** Gives the type of its values. */
export function checkImmutable(kept: RowExpression, table: Described, context: BindContext, what: string): SqlType {
  const own = writtenIn(kept, context);
  const columns = kept.columns.map(({ id, name }) => ({
    name,
    column: context.newColumn(name, valueOfPart(table, { column: id }).type),
  }));
  const check = (defining: boolean, harmless: readonly string[]): SqlType => {
    let varies = false;
    const environment = new Proxy(own.environment, {
      get(known, fact: keyof BindContext['environment']) {
        varies ||= !['literalZone', 'collation', 'defaultCollation', ...harmless].includes(fact);
        return known[fact];
      },
    });
    const { expression } = bindTableExpression(
      kept.sql,
      columns,
      UNKNOWN,
      { ...own, environment, defining },
      kept.table,
    );
    if (varies || someTerm(expression, (term) => term.kind === 'call' && isVolatile(term)))
      throw new ColonnadeError('42P17', `functions in ${what} must be marked IMMUTABLE`);
    return expression.type.kind === 'unknown' ? TEXT : expression.type;
  };
  // A function that is declared IMMUTABLE may read the time zone, which is kept with the expression.
  const called = (kept.types ?? [])
    .filter(({ isFunction }) => isFunction)
    .map(({ type }) => context.types?.functions?.get(type));
  if (called.length > 0)
    check(false, called.every((routine) => routine?.volatility === 'immutable') ? ['timeZone'] : []);
  return check(true, []);
}

export function bindRowValue(
  kept: RowExpression,
  table: Described,
  columnNamed: ColumnNamed,
  context: BindContext,
): Expression {
  return bindCheck(kept, table, columnNamed, context, UNKNOWN);
}

export function bindKeyPart(
  part: KeyPart,
  table: Described,
  columnNamed: ColumnNamed,
  context: BindContext,
): Expression {
  if (!part.expression) return present(columnNamed(valueOfPart(table, part).name));
  const value = bindRowValue(part.expression, table, columnNamed, context);
  // A function's body may give a decimal where it declares `numeric`, and may be replaced.
  const isConverted = value.type.kind === 'unknown' || part.expression.types?.some(({ isFunction }) => isFunction);
  return isConverted ? coerce(value, part.expression.type, 'assignment', context.environment) : value;
}
