import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { RowExpr } from 'libpg-query';
import { and, or, resolveFunction } from '../../functions/index.ts';
import { builderFor } from '../../functions/resolve.ts';
import { makeRow } from '../../functions/rows/values.ts';
import { checkLimit } from '../../limits.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { expandStar } from './columns.ts';
import { asBoolean, bindExpression } from './expression.ts';
import type { Operand } from './operands.ts';

export function bindRowValue({ args = [] }: RowExpr, scope: Scope): Expression {
  const members = args.flatMap(
    (node) => expandStar(node, scope)?.map(({ expression }) => expression) ?? bindExpression(node, scope),
  );
  return rowValue(members, scope);
}

function rowValue(members: readonly Expression[], { context }: Scope): Expression {
  checkLimit('selectList', members.length);
  const named = members.map((expression, at) => ({ name: `f${at + 1}`, expression }));
  return makeRow(builderFor(context.environment), named);
}

/** As `compareRows`, where one side may be written as a row and the other be a value that is one. */
export function compareWithRow(operator: string, left: Operand[], right: Operand[], scope: Scope): Expression {
  if (left.length === right.length || (left.length !== 1 && right.length !== 1))
    return compareRows(operator, left, right, scope);
  const whole = (side: Operand[]): Operand[] =>
    side.length === 1
      ? side
      : [
          () =>
            rowValue(
              side.map((member) => member()),
              scope,
            ),
        ];
  return compareRows(operator, whole(left), whole(right), scope);
}

/** Compares two rows member by member, as SQL defines it. */
export function compareRows(operator: string, left: Operand[], right: Operand[], scope: Scope): Expression {
  if (left.length !== right.length) throw new ColonnadeError('42601', 'unequal number of entries in row expressions');
  if (left.length === 0) throw unsupported('comparing rows of zero length');
  const compare = (name: string, index: number): Expression => {
    const args = [present(left[index])(), present(right[index])()];
    return asBoolean(resolveFunction(name, args, scope.context.environment), 'a comparison', scope);
  };
  if (left.length === 1) return compare(operator, 0);
  if (operator === '=' || operator === 'is not distinct from') {
    return and(left.map((_, index) => compare(operator, index)));
  }
  if (operator === '<>') return or(left.map((_, index) => compare(operator, index)));
  if (!['<', '<=', '>', '>='].includes(operator)) throw unsupported(`operator ${operator} between rows`);
  checkLimit('nesting', 2 * left.length);
  const from = (index: number): Expression =>
    index === left.length - 1
      ? compare(operator, index)
      : or([compare(operator.replace('=', ''), index), and([compare('=', index), from(index + 1)])]);
  return from(0);
}
