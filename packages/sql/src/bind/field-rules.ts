// What a row must meet because some of its fields are of domains.
import { domainOf, fieldsOf, rowIn, type SqlType } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { call } from '../functions/constructors.ts';
import { and, isNull, literal, not, raise } from '../functions/index.ts';
import { fieldAt } from '../functions/rows/values.ts';
import type { DeclaredType } from '../parse/defined-types.ts';
import type { Expression } from '../plan/expression.ts';
import type { BindContext } from './context.ts';
import { type DomainRule, rulesOfDomain } from './domain-rules.ts';
import { evaluateOnce } from './evaluate-once.ts';
import type { Binders, Scope } from './scope.ts';
import { isCostly } from './terms.ts';

const hasDomains = (type: SqlType): boolean => rowIn(type)?.parts?.some(({ domain }) => domain !== undefined) === true;

/** Those of its fields, and then those of its own domain. `value` is called once for each use. */
export function rulesOf(
  { type, domain }: DeclaredType,
  value: () => Expression,
  context: BindContext,
  binders: Binders,
): DomainRule[] {
  const own = (): DomainRule[] => (domain === undefined ? [] : rulesOfDomain(domain, type, value, context, binders));
  if (!hasDomains(type)) return own();
  if (type.kind !== 'row') throw unsupported('an array of rows that have a field of a domain');
  const within = fieldsOf(type).flatMap((field, at) => rulesOf(field, () => fieldAt(value(), at), context, binders));
  return [...within.map((rule) => ({ ...rule, broken: and([rule.broken, not(isNull(value()))]) })), ...own()];
}

/** The rules read the value many times, so one that is volatile or has a subquery is first made a column. */
export function checkedAs(declared: DeclaredType, value: Expression, { context, binders }: Scope): Expression {
  if (declared.domain === undefined && !hasDomains(declared.type)) return value;
  const column = isCostly(value) ? context.newColumn('operand', value.type) : undefined;
  let uses = 0;
  const use = (): Expression => (!column ? value : uses++ === 0 ? evaluateOnce(column, value) : column);
  // The rules for an array's elements are subqueries, within which the value cannot be computed first.
  const absent = column && !domainOf(declared, context.types) ? [isNull(use()), literal(value.type, null)] : [];
  const arms = rulesOf(declared, use, context, binders).flatMap(({ broken, sqlstate, message, subject }) => [
    broken,
    raise(sqlstate, message, value.type, subject),
  ]);
  return arms.length === 0 ? value : call('case', [...absent, ...arms, use()], value.type);
}
