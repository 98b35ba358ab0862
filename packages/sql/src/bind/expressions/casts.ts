import { domainOf, INTERVAL, type SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Node, TypeCast } from 'libpg-query';
import { call } from '../../functions/constructors.ts';
import { coerce, isNull, literal, raise, withCollate } from '../../functions/index.ts';
import { intervalWithFields } from '../../functions/values/interval-fields.ts';
import { type DeclaredType, resolveType } from '../../parse/defined-types.ts';
import { at } from '../../parse/position.ts';
import { bodyIf, builtinName, integerOf } from '../../parse/tree.ts';
import { definedName, typeOf } from '../../parse/types.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { rulesOfDomain } from '../domain-rules.ts';
import { evaluateOnce } from '../evaluate-once.ts';
import type { Scope } from '../scope.ts';
import { isVolatileCall } from '../terms.ts';
import { bindArrayAs } from './arrays.ts';
import { bindExpression } from './expression.ts';

export function bindCast({ arg, typeName }: TypeCast, scope: Scope): Expression {
  const name = present(typeName);
  const constant = bodyIf(arg, 'A_Const');
  if (constant?.sval && name.typmods && !name.arrayBounds && builtinName(name.names) === 'interval') {
    const [fields = 0, precision] = name.typmods.map(integerOf);
    return at(scope.text, constant.location, () =>
      literal(INTERVAL, intervalWithFields(constant.sval?.sval ?? '', fields, precision)),
    );
  }
  const { type, domain } = at(scope.text, name.location, (): DeclaredType => {
    const defined = definedName(name);
    return defined ? resolveType(defined, scope.context.types) : { type: typeOf(name) };
  });
  const value = castTo(type, arg, scope);
  return domain === undefined ? value : withCollate(inDomain(domain, value, scope), type.collation);
}

function castTo(type: SqlType, arg: Node | undefined, scope: Scope): Expression {
  const array = bodyIf(arg, 'A_ArrayExpr');
  if (array && type.kind === 'array' && !type.domain) return bindArrayAs(array, type, scope);
  const operand = bindExpression(arg, scope);
  return at(scope.text, bodyIf(arg, 'A_Const')?.location, () =>
    coerce(operand, type, 'explicit', scope.context.environment),
  );
}

/** The rules read the value many times, so one that is volatile or has a subquery is first made a column. */
export function inDomain(domain: number, value: Expression, { context, binders }: Scope): Expression {
  const isCostly = someTerm(value, (term) => isVolatileCall(term) || term.kind === 'subquery');
  const column = isCostly ? context.newColumn('operand', value.type) : undefined;
  let uses = 0;
  const use = (): Expression => (!column ? value : uses++ === 0 ? evaluateOnce(column, value) : column);
  // The rules for an array's elements are subqueries, within which the value cannot be computed first.
  const absent =
    column && !domainOf({ type: value.type, domain }, context.types) ? [isNull(use()), literal(value.type, null)] : [];
  const arms = rulesOfDomain(domain, value.type, use, context, binders).flatMap(({ broken, sqlstate, message }) => [
    broken,
    raise(sqlstate, message, value.type),
  ]);
  return arms.length === 0 ? value : call('case', [...absent, ...arms, use()], value.type);
}
