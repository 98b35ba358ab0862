import { type Partition, type SqlType, UNKNOWN, type Value } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { and, coerce, isNull, literal, not, or, resolveFunction, resolveOperator } from '../functions/index.ts';
import { at } from '../parse/position.ts';
import { locationOf } from '../parse/tree.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Unbound } from '../statement.ts';
import type { BindContext, Environment } from './context.ts';
import { bindExpression } from './expressions/expression.ts';
import { inClause, statementScope } from './scope.ts';
import { constantOf } from './terms.ts';

/** The value of a partition's bound. */
export function bindConstant({ tree, text }: Unbound<Node>, type: SqlType, context: BindContext): Value {
  return at(text, locationOf(tree), () => {
    const bound = bindExpression(tree, inClause(statementScope(text, context), 'partition bound'));
    const constant = constantOf(coerce(bound, type, 'assignment', context.environment));
    if (!constant) throw unsupported('a partition bound that is not a simple constant');
    return constant.value;
  });
}

/** Whether a value belongs in the partition. It is never NULL. */
export function partitionConstraint(column: Column, partition: Partition, environment: Environment): Expression {
  const utc = { ...environment, timeZone: 'UTC' };
  const value = (text: string): Expression => coerce(literal(UNKNOWN, text), column.type, 'assignment', utc);
  const compare = (operator: string, bound: string | undefined): Expression[] =>
    bound === undefined ? [] : [resolveOperator(operator, [column, value(bound)], environment)];
  const nulls = partition.nulls ? [isNull(column)] : [];
  if (partition.kind === 'values' && partition.values.length === 0) return or(nulls);
  const tests =
    partition.kind === 'range'
      ? [...compare('>=', partition.from), ...compare('<', partition.to)]
      : [resolveFunction('in', [column, ...partition.values.map(value)], environment)];
  return or([and([not(isNull(column)), ...tests]), ...nulls]);
}
