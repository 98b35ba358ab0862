import { type SqlType, TEXT } from '../types.ts';
import { citext } from './citext.ts';
import { definitionIdOf } from './defined.ts';
import type { TypeDescription } from './description.ts';
import { describeEnum } from './enum/enum.ts';
import { cidr } from './inet/cidr.ts';
import { inet } from './inet/inet.ts';
import { jsonb } from './jsonb/jsonb.ts';
import { jsonpath } from './jsonb/jsonpath.ts';
import { macaddr } from './macaddr.ts';
import { money } from './money.ts';
import { NUMBERS } from './numbers.ts';
import { describeOpaque } from './opaque.ts';
import { PHYSICAL_TYPES, type Physical } from './physical.ts';
import { RANGES } from './ranges.ts';
import { rowIn } from './row/fields.ts';
import { describeRow } from './row/row.ts';
import { specificationOf } from './row/shape.ts';
import { STRINGS } from './strings.ts';
import { TIMES } from './times.ts';
import { timetz } from './timetz.ts';
import { uuid } from './uuid.ts';

/** A type that is made of others, or that a user defines, carries its definition, and a function describes it from that. */
type Registry = {
  readonly [Kind in SqlType['kind']]: TypeDescription | ((type: SqlType & { kind: Kind }) => TypeDescription);
};

const REGISTRY: Registry = {
  ...NUMBERS,
  ...STRINGS,
  ...TIMES,
  array: ({ element }) => {
    const { type, name, arrayOid, physical, equality, local, opaque } = descriptionOf(element);
    return {
      type: { kind: 'array', element: type as typeof element },
      name: `_${name}`,
      oid: arrayOid,
      arrayOid: 0,
      length: -1,
      category: 'A',
      spell: () => `${typeName(element)}[]`,
      physical,
      ...(equality && { equality }),
      ...(local && { local }),
      ...(opaque && { opaque }),
      unbounded: true,
    };
  },
  uuid,
  inet,
  jsonb,
  jsonpath,
  cidr,
  macaddr,
  money,
  timetz,
  ...RANGES,
  citext,
  enum: describeEnum,
  opaque: describeOpaque,
  row: (type) => describeRow(type, descriptionOf),
};

/** Of the types that need no definition. `decimal` is among them as `numeric`. */
export const DESCRIPTIONS: readonly TypeDescription[] = Object.entries(REGISTRY).flatMap(([kind, entry]) =>
  typeof entry !== 'function' && entry.type.kind === kind ? [entry] : [],
);

export function descriptionOf(type: SqlType): TypeDescription {
  const entry = (REGISTRY as Record<string, unknown>)[type.kind] as
    | TypeDescription
    | ((own: SqlType) => TypeDescription);
  return typeof entry === 'function' ? entry(type) : entry;
}

/** Of an array, its elements'. */
export const physicalOf = (type: SqlType): Physical => PHYSICAL_TYPES[descriptionOf(type).physical];

/** The type as PostgreSQL's `format_type` spells it. */
export const typeName = (type: SqlType): string => type.domain ?? descriptionOf(type).spell?.(type) ?? type.kind;

export function sameType(a: SqlType, b: SqlType): boolean {
  if (a === b) return true;
  const isAlike = a.kind === b.kind && typeName(a) === typeName(b) && definitionIdOf(a) === definitionIdOf(b);
  return isAlike && fieldsKey(a) === fieldsKey(b);
}

/** Tells apart rows, and arrays of them, whose types have one name. */
export function fieldsKey(type: SqlType): string {
  const row = rowIn(type);
  return row?.parts ? (descriptionOf(row).shape ?? '') : '';
}

/** What the kernel's functions over rows are told of a row's type, or of a field's. */
export const shapeOf = (type: SqlType): string => specificationOf(type, descriptionOf, true);

/** Without one, a type is no key. */
export function hashFamily(type: SqlType): string | undefined {
  if (type.kind === 'array') return hashFamily(type.element)?.concat('[]');
  const { equality, key, hashFamily: family, name } = descriptionOf(type);
  if (equality === 'loose' && typeof key === 'function') return undefined;
  return equality === 'none' || type.kind === 'unknown' ? undefined : (family ?? name);
}

export function isSentAsText(type: SqlType): boolean {
  const { sentAsText, codec } = descriptionOf(type.kind === 'array' ? type.element : type);
  return sentAsText ?? codec !== undefined;
}

/** The type in which a `local` one goes to and from other systems. Any other goes as it is. */
export function portableType(type: SqlType): SqlType {
  if (!descriptionOf(type).local) return type;
  return type.kind === 'array' ? { kind: 'array', element: TEXT } : TEXT;
}
