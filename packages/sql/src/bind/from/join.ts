import { sameType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { JoinExpr, Node } from 'libpg-query';
import { and, coerce, commonType, resolveFunction } from '../../functions/index.ts';
import { firstRepeated } from '../../parse/names.ts';
import { stringsOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { openFields, requireReadable } from '../expressions/columns.ts';
import { bindCondition } from '../expressions/expression.ts';
import { type Field, inClause, type Range, type Scope, spend } from '../scope.ts';
import { aliased, readsFrom, type Source } from './source.ts';
import { markMatches } from './whole-rows.ts';

export function bindJoin(join: JoinExpr, scope: Scope, bindFromItem: (item: Node, scope: Scope) => Source): Source {
  spend(scope, 'joins');
  const optional = (side: Source, type: string): Source =>
    join.jointype === type || join.jointype === 'JOIN_FULL' ? markMatches(side, scope) : side;
  const left = optional(bindFromItem(present(join.larg), scope), 'JOIN_RIGHT');
  const right = optional(
    bindFromItem(present(join.rarg), { ...scope, ranges: [...scope.ranges, ...left.ranges] }),
    'JOIN_LEFT',
  );
  checkNames(left.ranges, right.ranges);
  const sides = [...left.ranges, ...right.ranges];
  const pairs = usingPairs(join, openFields(left.ranges), openFields(right.ranges));
  for (const field of pairs.flat()) requireReadable(field, scope);
  const condition = join.quals
    ? bindCondition(join.quals, inClause({ ...scope, ranges: sides }, 'JOIN/ON'))
    : and(pairs.map((pair) => resolveFunction('=', expressionsOf(pair), scope.context.environment)));
  const merged = pairs.map((pair) => mergedField(pair, join, scope));
  const paired = new Set(pairs.flat());
  const fields = [...merged, ...openFields(sides).filter((field) => !paired.has(field))];
  const plan = joinPlans(join, left.plan, right.plan, condition);
  if (join.alias) return { plan, ranges: [aliased(fields, join.alias)] };
  const using = join.join_using_alias ? [{ name: join.join_using_alias.aliasname, fields: merged, open: false }] : [];
  checkNames(sides, using);
  const named = sides.filter((range) => range.name !== undefined).map((range) => ({ ...range, open: false }));
  return { plan, ranges: [...named, ...using, { fields, open: true }] };
}

export function checkNames(left: readonly Range[], right: readonly Range[]): void {
  const clash = (a: Range, b: Range): boolean =>
    a.name !== undefined && a.name === b.name && (!a.schema || !b.schema || a.schema === b.schema);
  const repeated = right.find((range) => left.some((other) => clash(range, other)));
  if (repeated) throw new ColonnadeError('42712', `table name "${repeated.name}" specified more than once`);
}

function joinPlans({ jointype }: JoinExpr, left: Plan, right: Plan, condition: Expression): Plan {
  const lateral = readsFrom(right, left);
  if (lateral && (jointype === 'JOIN_RIGHT' || jointype === 'JOIN_FULL')) {
    throw new ColonnadeError('42P10', 'invalid reference to the other side of a RIGHT or FULL join', {
      detail: 'The combining JOIN type must be INNER or LEFT for a LATERAL reference.',
    });
  }
  if (jointype === 'JOIN_RIGHT') return { kind: 'join', type: 'left', left: right, right: left, condition, lateral };
  const type = jointype === 'JOIN_LEFT' ? 'left' : jointype === 'JOIN_FULL' ? 'full' : 'inner';
  return { kind: 'join', type, left, right, condition, lateral };
}

type Pair = readonly [Field, Field];

function expressionsOf([left, right]: Pair): [Expression, Expression] {
  return [left.expression, right.expression];
}

function usingPairs(join: JoinExpr, left: readonly Field[], right: readonly Field[]): Pair[] {
  const names = join.isNatural
    ? [...new Set(left.map((field) => field.name))].filter((name) => right.some((field) => field.name === name))
    : stringsOf(join.usingClause);
  const repeated = firstRepeated(names);
  if (repeated) throw new ColonnadeError('42701', `column name "${repeated}" appears more than once in USING clause`);
  return names.map((name) => [usingField(name, left, 'left'), usingField(name, right, 'right')]);
}

function usingField(name: string, fields: readonly Field[], side: string): Field {
  const [field, another] = fields.filter((candidate) => candidate.name === name);
  if (another)
    throw new ColonnadeError('42702', `common column name "${name}" appears more than once in ${side} table`);
  if (field) return field;
  throw new ColonnadeError('42703', `column "${name}" specified in USING clause does not exist in ${side} table`);
}

function mergedField(pair: Pair, { jointype }: JoinExpr, { context: { environment } }: Scope): Field {
  const { name } = pair[0];
  const [left, right] = expressionsOf(pair);
  const type = commonType([left.type, right.type], 'JOIN/USING');
  if (jointype === 'JOIN_FULL') return { name, expression: resolveFunction('coalesce', [left, right], environment) };
  // In an inner join either side will do, and one that needs no cast is better.
  const rightIsPlain = jointype === 'JOIN_INNER' && !sameType(left.type, type) && sameType(right.type, type);
  return {
    name,
    expression: coerce(jointype === 'JOIN_RIGHT' || rightIsPlain ? right : left, type, 'implicit', environment),
  };
}
