// A domain's rules, for those outside the binder, who have no scope.
import type { SqlType, WrittenSql } from '@colonnade/catalog';
import { literal } from '../../functions/index.ts';
import type { DeclaredType } from '../../parse/defined-types.ts';
import type { Expression } from '../../plan/expression.ts';
import type { BindContext } from '../context.ts';
import { bindValueCheck, type DomainRule } from '../domain-rules.ts';
import { rulesOf } from '../field-rules.ts';
import { BINDERS } from '../statement.ts';

export function domainRules(declared: DeclaredType, value: Expression, context: BindContext): DomainRule[] {
  return rulesOf(declared, () => value, context, BINDERS);
}

/** Over NULL, for what binding it tells. */
export function bindDomainCheck(check: WrittenSql, type: SqlType, context: BindContext): Expression {
  return bindValueCheck(check, type, () => literal(type, null), context, BINDERS);
}
