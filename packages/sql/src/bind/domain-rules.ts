// What a value must meet to be of a domain.

import { BOOLEAN, type DefinedType, domainOf, type SqlType, type WrittenSql } from '@colonnade/catalog';
import { type ErrorSubject, present } from '@colonnade/protocol';
import { elementOf, isNull, literal, not, resolveFunction } from '../functions/index.ts';
import { parseTree } from '../parse/grammar.ts';
import { withoutPosition } from '../parse/position.ts';
import { firstTarget } from '../parse/tree.ts';
import type { Call, Expression, Subquery } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { mapOperands } from '../plan/traverse.ts';
import { type BindContext, writtenIn } from './context.ts';
import { bindCondition } from './expressions/expression.ts';
import { type Binders, inClause, statementScope } from './scope.ts';
import { identify } from './terms.ts';

export interface DomainRule {
  /** True of a value that breaks it. */
  readonly broken: Expression;
  readonly sqlstate: string;
  readonly message: string;
  readonly subject?: ErrorSubject;
}

/** A domain's CHECK reads as that of a table with this one column. */
export const DOMAIN_TABLE = { schema: '', name: '' };
export const DOMAIN_VALUE = { id: 1, name: 'value' };

/** For a value of `type`, which may be an array of the domain. `value` is called once for each use. */
export function rulesOfDomain(
  domain: number,
  type: SqlType,
  value: () => Expression,
  context: BindContext,
  binders: Binders,
): DomainRule[] {
  if (domainOf({ type, domain }, context.types)) return rulesOfValue(domain, value, context, binders);
  const rulesOn = (element: Expression): DomainRule[] => rulesOfValue(domain, () => element, context, binders);
  return rulesOn(literal(elementOf(type), null)).map((rule, at) => {
    const element = context.newColumn('element', elementOf(type));
    const calls = [resolveFunction('unnest', [value()], context.environment) as Call];
    const condition = present(rulesOn(element)[at]).broken;
    const plan: Plan = { kind: 'filter', input: { kind: 'generate', calls, columns: [element] }, condition };
    const broken: Subquery = { kind: 'subquery', mode: 'exists', plan, type: BOOLEAN };
    return { ...rule, broken: identify(broken, `breaks a domain with ${element.id}`) };
  });
}

/** With those of the domains under it, which come first. */
function rulesOfValue(id: number, value: () => Expression, context: BindContext, binders: Binders): DomainRule[] {
  const definitionOf = (own: number): DefinedType => present(context.types?.get(own), 'a domain');
  const { name, type, schema } = definitionOf(id);
  const subject = { schema: context.schemaName?.(schema), type: name };
  const chain = (own: number | undefined): NonNullable<DefinedType['domain']>[] => {
    const domain = own === undefined ? undefined : present(definitionOf(own).domain);
    return domain ? [...chain(domain.over), domain] : [];
  };
  const domains = chain(id);
  const nulls = domains.some(({ notNull }) => notNull)
    ? [{ broken: isNull(value()), sqlstate: '23502', message: `domain ${name} does not allow null values`, subject }]
    : [];
  const checks = domains
    .flatMap((domain) => domain.checks.toSorted((a, b) => (a.name < b.name ? -1 : 1)))
    .map((check) => ({
      broken: not(bindValueCheck(check, type, value, context, binders)),
      sqlstate: '23514',
      message: `value for domain ${name} violates check constraint "${check.name}"`,
      subject: { ...subject, constraint: check.name },
    }));
  return [...nulls, ...checks];
}

export function bindValueCheck(
  check: WrittenSql,
  type: SqlType,
  value: () => Expression,
  outer: BindContext,
  binders: Binders,
): Expression {
  const column = outer.newColumn(DOMAIN_VALUE.name, type);
  const written = writtenIn(check, outer);
  const environment = Object.create(written.environment, {
    timeZone: { value: check.timeZone ?? 'UTC' },
    collation: { value: undefined },
  });
  const text = `SELECT ${check.sql}`;
  const alone = statementScope(text, { ...written, environment, parameters: [] }, binders);
  const scope = { ...alone, ranges: [{ fields: [{ name: column.name, expression: column }], open: true }] };
  const node = firstTarget(parseTree(text)).val;
  const filled = (term: Expression): Expression => (term === column ? value() : mapOperands(term, filled));
  return filled(withoutPosition(() => bindCondition(node, inClause(scope, 'CHECK'))));
}
