import { BOOLEAN, type Partition, type ScalarType, type SqlType, type Value } from '@colonnade/catalog';
import { hasCode, unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { call } from '../../functions/constructors.ts';
import { and, coerce, isNull, literal, not, or } from '../../functions/index.ts';
import { parseValue } from '../../functions/values/text.ts';
import { at } from '../../parse/position.ts';
import { locationOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Unbound } from '../../statement/queries.ts';
import type { BindContext } from '../context.ts';
import { expressionScope } from '../expressions/dispatch.ts';
import { bindExpression } from '../expressions/expression.ts';
import { inClause } from '../scope.ts';
import { constantOf } from '../terms.ts';

/** From one value up to another, which it excludes. An absent end is open. */
export interface Span {
  readonly from?: NonNullable<Value> | undefined;
  readonly to?: NonNullable<Value> | undefined;
}

/** A range has a span, and a list has values. */
interface Bounds {
  readonly span?: Span;
  readonly values: readonly NonNullable<Value>[];
}

const NOT_CONSTANT = 'a partition bound that is not a simple constant';

/** The value of a partition's bound. */
export function bindConstant({ tree, text }: Unbound<Node>, type: SqlType, context: BindContext): Value {
  return at(text, locationOf(tree), () => {
    try {
      const bound = bindExpression(tree, inClause(expressionScope(text, context, NOT_CONSTANT), 'partition bound'));
      const constant = constantOf(coerce(bound, type, 'assignment', context.environment));
      if (constant) return constant.value;
    } catch (error) {
      if (!hasCode(error, '42703')) throw error;
    }
    throw unsupported(NOT_CONSTANT);
  });
}

/** A query of a table with many partitions would spend most of its time reading their bounds again. */
const known = new WeakMap<Partition, Bounds>();

export function boundsOf(partition: Partition, type: SqlType): Bounds {
  const bounds = known.get(partition) ?? readBounds(partition, type as ScalarType);
  known.set(partition, bounds);
  return bounds;
}

function readBounds(partition: Partition, type: ScalarType): Bounds {
  const read = (text: string): NonNullable<Value> => parseValue(text, type, 'UTC');
  if (partition.kind === 'values') return { values: partition.values.map(read) };
  const [from, to] = [partition.from, partition.to].map((end) => (end === undefined ? undefined : read(end)));
  return { span: { from, to }, values: [] };
}

export function compared(column: Expression, operator: string, ...values: Value[]): Expression {
  return call(operator, [column, ...values.map((value) => literal(column.type, value))], BOOLEAN);
}

function spanTests(column: Expression, { from, to }: Span): Expression[] {
  const tests = from === undefined ? [] : [compared(column, '>=', from)];
  if (to !== undefined) tests.push(compared(column, '<', to));
  return tests;
}

export function withinSpan(column: Expression, span: Span): Expression {
  return and(spanTests(column, span));
}

/** A test of values that are not NULL, made into one that is never NULL itself. */
export function withNulls(column: Expression, test: Expression, nulls: boolean): Expression {
  return nulls ? or([isNull(column), test]) : and([not(isNull(column)), test]);
}

/** Whether a value belongs in the partition. It is never NULL. */
export function partitionConstraint(column: Expression, partition: Partition): Expression {
  const { span, values } = boundsOf(partition, column.type);
  // The usual case is built in one step, since a query may need it for thousands of partitions.
  if (span && !partition.nulls && (span.from ?? span.to) !== undefined)
    return call('and', [...spanTests(column, span), not(isNull(column))], BOOLEAN);
  if (span) return withNulls(column, withinSpan(column, span), partition.nulls);
  if (values.length === 0) return isNull(column);
  return withNulls(column, compared(column, values.length > 1 ? 'in' : '=', ...values), partition.nulls);
}
