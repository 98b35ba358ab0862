// Text sorts by code point under every collation that we have. A collation only says which characters have case and classes.
import { type Collation, type SqlType, sameType } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { elementOf, isString } from './categories.ts';

export const isCollatable = (type: SqlType): boolean => isString(elementOf(type)) || type.kind === 'unknown';

export function collationOf(type: SqlType): Collation | undefined {
  const element = elementOf(type);
  return type.collation ?? element.collation ?? (element.domain === 'name' ? 'C' : undefined);
}

/** A type has `default` only where a COLLATE clause says so, and that overrides a column's collation. */
export function collationAmong(types: readonly SqlType[]): Collation | undefined {
  let found: Collation | undefined;
  for (const type of types) if (found !== 'default') found = collationOf(type) ?? found;
  return found;
}

export function collatedType(type: SqlType, collation: Collation | undefined): SqlType {
  return collation && isCollatable(type) && collationOf(type) !== collation ? { ...type, collation } : type;
}

/** For the result of a function or a cast. */
export function collated(value: Expression, collation: Collation | undefined): Expression {
  const type = collatedType(value.type, collation);
  return value.kind === 'call' && type !== value.type ? { ...value, type } : withCollate(value, collation);
}

/** A column cannot change its type, so the clause is a cast that does nothing. */
export function withCollate(value: Expression, collation: Collation | undefined): Expression {
  const type = collatedType(value.type, collation);
  if (type === value.type) return value;
  if (value.kind === 'literal') return { ...value, type };
  return { kind: 'call', name: 'cast', args: [withoutCollate(value)], type };
}

/** Once its collation has been noted, the cast would only hide a column from pruning. */
export function withoutCollate(value: Expression): Expression {
  const operand = value.type.collation && value.kind === 'call' && value.name === 'cast' ? value.args[0] : undefined;
  return operand && operand.type.domain === value.type.domain && sameType(operand.type, value.type) ? operand : value;
}
