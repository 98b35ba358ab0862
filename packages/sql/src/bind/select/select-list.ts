import { ColonnadeError } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { checkLimit } from '../../limits.ts';
import { bodiesOf, bodyIf, bodyOf, integerOf } from '../../parse/tree.ts';
import type { Expression, Literal } from '../../plan/expression.ts';
import { bareName, expandStar } from '../expressions/columns.ts';
import { bindExpression, bindTyped, typed } from '../expressions/expression.ts';
import { type Field, type Scope, spend } from '../scope.ts';
import { keyOf } from '../terms.ts';
import { columnName } from './column-name.ts';

export interface Target extends Field {
  readonly isCast?: boolean;
  readonly untyped?: Literal | undefined;
}

export function bindSelectList(nodes: readonly Node[] | undefined, scope: Scope): Target[] {
  const targets: Target[] = [];
  for (const { name, val } of bodiesOf(nodes, 'ResTarget')) {
    const fields = expandStar(val, scope);
    if (fields && scope.expanding) spend(scope, 'expansion', fields.length);
    checkLimit('selectList', targets.length + (fields?.length ?? 1));
    targets.push(...(fields ?? [bindTarget(name, val, scope)]));
  }
  return targets;
}

function bindTarget(alias: string | undefined, node: Node | undefined, scope: Scope): Target {
  const bound = bindExpression(node, scope);
  const untyped = bound.kind === 'literal' && bound.type.kind === 'unknown' ? bound : undefined;
  return {
    name: alias ?? columnName(node),
    expression: typed(bound, scope),
    isCast: Boolean(bodyIf(node, 'TypeCast')),
    untyped,
  };
}

/** An item of ORDER BY, GROUP BY or DISTINCT ON: the name or the number of an output, or else an expression. */
export function bindKey(node: Node | undefined, targets: readonly Target[], scope: Scope): Expression {
  const clause = scope.clause.name;
  if (bodyIf(node, 'A_Const')) {
    const position = integerOf(node);
    if (position === undefined) throw new ColonnadeError('42601', `non-integer constant in ${clause}`);
    const target = targets[position - 1];
    if (!target) throw new ColonnadeError('42P10', `${clause} position ${position} is not in select list`);
    return target.expression;
  }
  const name = bareName(node);
  const [target, ...others] = targets.filter((candidate) => candidate.name === name);
  if (!target) return bindTyped(node, scope);
  if (others.some((other) => keyOf(other.expression) !== keyOf(target.expression))) {
    throw new ColonnadeError('42702', `${clause} "${name}" is ambiguous`);
  }
  const position = targets.indexOf(target) + 1;
  scope.context.onName?.({ kind: 'output', tree: bodyOf(node, 'ColumnRef'), position }, scope.text);
  return target.expression;
}
