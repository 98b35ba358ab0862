// PostgreSQL's rules for the collation of an expression. It is a mark on the type, which flows from arguments to results.
import { type Collation, localeOfCollation, type SqlType, sameType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { type Column, type Expression, implicitCollation, isExplicit } from '../../plan/expression.ts';
import type { Environment } from '../environment.ts';
import { elementOf, isString } from './categories.ts';

/** The mark of a value that is made of columns with different collations. It is an error only where one is needed. */
export const INDETERMINATE: Collation = '?';

export const isCollatable = (type: SqlType): boolean => isString(elementOf(type)) || type.kind === 'unknown';

export function collationOf(type: SqlType): Collation | undefined {
  const element = elementOf(type);
  if (type.collation === 'default') return undefined;
  return type.collation ?? element.collation ?? (element.domain === 'name' ? 'C' : undefined);
}

/** A COLLATE clause overrides a column's collation, and that overrides the default. */
export function collationAmong(types: readonly SqlType[]): Collation | undefined {
  let found: Collation | undefined;
  for (const type of types) {
    const own = collationOf(type);
    if (own === undefined || own === found) continue;
    if (isExplicit(own) && isExplicit(found)) {
      const names = [found, own].map((mark) => `"${implicitCollation(mark) ?? 'default'}"`);
      throw new ColonnadeError('42P21', `collation mismatch between explicit collations ${names.join(' and ')}`);
    }
    if (!isExplicit(found)) found = found === undefined || isExplicit(own) ? own : INDETERMINATE;
  }
  return found;
}

const HINT = 'Use the COLLATE clause to set the collation explicitly.';

/** What a mark means in this database, for something that cannot do without a collation. */
export function collationInUse(mark: Collation | undefined, environment: Environment): Collation | undefined {
  if (mark !== INDETERMINATE) return implicitCollation(mark) ?? environment.defaultCollation;
  throw new ColonnadeError('42P22', 'could not determine which collation to use', { hint: HINT });
}

/** Undefined where text sorts by code point. */
export const localeInUse = (mark: Collation | undefined, environment: Environment): string | undefined =>
  localeOfCollation(collationInUse(mark, environment));

/** For a key of ORDER BY or of a set operation. */
export function checkDeterminate(type: SqlType): void {
  if (collationOf(type) !== INDETERMINATE) return;
  throw new ColonnadeError('42P21', 'collation mismatch between implicit collations', { hint: HINT });
}

export function underCollation(environment: Environment, collation: Collation | undefined): Environment {
  return collation ? Object.create(environment, { collation: { value: collation } }) : environment;
}

export function collatedType(type: SqlType, collation: Collation | undefined): SqlType {
  return collation && isCollatable(type) && collationOf(type) !== collation ? { ...type, collation } : type;
}

/** For the result of a function or a cast. */
export function collated(value: Expression, collation: Collation | undefined): Expression {
  const type = collatedType(value.type, collation);
  const isOwn = value.kind === 'call' && withoutInertCollate(value) === value;
  return isOwn && type !== value.type ? { ...value, type } : withCollate(value, collation);
}

/**
 * A column cannot change its type, so the clause is a call that does nothing. If the environment shows that it leaves
 * the order as it was, it is a cast, and a sort or a group may take the bare column for it.
 */
export function withCollate(
  value: Expression,
  collation: Collation | undefined,
  environment?: Environment,
): Expression {
  const type = collatedType(value.type, collation);
  if (type === value.type) return value;
  if (value.kind === 'literal') return { ...value, type };
  const operand = withoutCollate(value);
  const isInert =
    environment &&
    [collationOf(operand.type), collation].every((mark) => mark !== INDETERMINATE && !localeInUse(mark, environment));
  return { kind: 'call', name: isInert ? 'cast' : 'collate', args: [operand], type };
}

export function withoutInertCollate(value: Expression): Expression {
  const operand = value.type.collation && value.kind === 'call' && value.name === 'cast' ? value.args[0] : undefined;
  return operand && operand.type.domain === value.type.domain && sameType(operand.type, value.type) ? operand : value;
}

/** Once its collation has been noted, the clause would only hide a column from pruning. */
export function withoutCollate(value: Expression): Expression {
  return (value.kind === 'call' && value.name === 'collate' && value.args[0]) || withoutInertCollate(value);
}

/** The value with this collation in place of its own, even if this is none. */
export function recollated(value: Expression, collation: Collation | undefined): Expression {
  return collationOf(value.type) === collation ? value : withCollate(value, collation ?? 'default');
}

const clauses = new WeakMap<Expression, Collation>();

/** A set operation still sees the clause that an output of its member was written with. */
export function noteClause(column: Column, source: SqlType): void {
  const mark = collationOf(source);
  if (isExplicit(mark)) clauses.set(column, mark);
}

export const typeAsWritten = (value: Expression): SqlType => collatedType(value.type, clauses.get(value));
