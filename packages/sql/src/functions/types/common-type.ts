import { isVector, type SqlType, sameType, TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { asDecimalLiteral } from '../constructors.ts';
import { baseName, baseType, categoryOf, elementOf, isPreferred } from './categories.ts';
import { collatedType, collationAmong } from './collation.ts';
import { commonRowType } from './common-row.ts';
import { canCoerce } from './conversions.ts';
import { typeOfSize, widestSize } from './decimal-size.ts';

/** Whether values of these types can be brought to one type. */
export function areCompatible(a: SqlType, b: SqlType): boolean {
  if (a.kind === 'unknown' || b.kind === 'unknown') return true;
  return categoryOf(a) === categoryOf(b) && (canCoerce(a, b, 'implicit') || canCoerce(b, a, 'implicit'));
}

/** The type of a UNION, CASE or the like, as PostgreSQL selects it. */
export function commonType(types: readonly SqlType[], construct: string): SqlType {
  return collatedType(chosenType(types, construct), collationAmong(types));
}

function chosenType(types: readonly SqlType[], construct: string): SqlType {
  const known = types.filter((type) => type.kind !== 'unknown');
  const row = commonRowType(known, construct);
  if (row) return row;
  let chosen = known[0] ?? TEXT;
  if (known.every((type) => sameType(type, chosen))) {
    const readsLiterals =
      elementOf(chosen).kind === 'decimal' || (chosen.kind === 'integer' && chosen.domain) || isVector(chosen);
    return known.length === types.length || readsLiterals ? chosen : baseType(chosen);
  }
  for (const type of known) {
    if (!areCompatible(chosen, type)) {
      throw new ColonnadeError(
        '42804',
        `${construct} types ${baseName(chosen)} and ${baseName(type)} cannot be matched`,
      );
    }
    if (!isPreferred(chosen) && !canCoerce(type, chosen, 'implicit')) chosen = type;
  }
  if (elementOf(chosen).kind !== 'decimal') return baseType(chosen);
  const element = typeOfSize(widestSize(known.map(elementOf)));
  return chosen.kind === 'array' ? { kind: 'array', element } : element;
}

/** Better than `commonType` where the expressions are at hand: a constant needs only the digits that it has. */
export function commonTypeOf(expressions: readonly Expression[], construct: string): SqlType {
  const typed = expressions.filter(
    (item) => !(item.kind === 'literal' && item.type.kind === 'unknown' && item.value === null),
  );
  const types = (items: readonly Expression[]): SqlType[] => items.map((item) => item.type);
  const type = commonType(types(typed), construct);
  if (type.kind === 'decimal') return commonType(types(typed.map(asDecimalLiteral)), construct);
  return elementOf(type).kind === 'decimal' && typed.some((item) => item.type.kind === 'unknown')
    ? baseType(type)
    : type;
}
