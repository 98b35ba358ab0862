// How `information_schema` names objects and describes types.
import {
  definitionIdOf,
  descriptionOf,
  domainOf,
  isMaterialized,
  type SqlType,
  type TableColumn,
  typeName,
} from '@colonnade/catalog';
import { elementOf } from '@colonnade/sql';
import { collationMarked } from '../../../names/collations.ts';
import { typeWithId } from '../../../names/row-types.ts';
import { CATALOG_SCHEMA } from '../../../names/search-path.ts';
import type { NameContext } from '../../../session/contexts.ts';
import type { SystemRow } from '../../../statements/system-table.ts';
import { extensionNamed } from '../extensions.ts';
import { objectsOf, type Relation } from '../objects.ts';
import { catalogName } from '../type-traits.ts';

const BITS: Partial<Record<SqlType['kind'], number>> = { smallint: 16, integer: 32, bigint: 64, real: 24, double: 53 };
const MAX_CHARACTER_BYTES = 4;
const MAX_TEXT_BYTES = 2 ** 30;

export const yesOrNo = (fact: unknown): string => (fact ? 'YES' : 'NO');

/** Anything that has a name in a schema. */
export type Named = { readonly name: string } & (
  | { readonly schema: number }
  | { readonly namespace: { readonly name: string } }
);

/** The three columns that begin with `prefix`. */
export function named({ state, database }: NameContext, prefix: string, object: Named | undefined): SystemRow {
  if (!object) return {};
  const schema = 'namespace' in object ? object.namespace.name : state.schemas.get(object.schema)?.name;
  return { [`${prefix}_catalog`]: database.name, [`${prefix}_schema`]: schema, [`${prefix}_name`]: object.name };
}

export const builtin = (name: string, schema = CATALOG_SCHEMA): Named => ({ name, namespace: { name: schema } });

/** The standard knows no materialized views. */
export const standardTables = (context: NameContext): Relation[] =>
  objectsOf(context).tables.filter(({ table }) => !isMaterialized(table));

export function dataType(type: SqlType): string {
  if (type.kind === 'array') return 'ARRAY';
  if (type.kind === 'citext' || definitionIdOf(type) !== undefined) return 'USER-DEFINED';
  return type.domain ?? (type.kind === 'char' ? 'character' : typeName(descriptionOf(type).type));
}

type Declared = Pick<TableColumn, 'type' | 'domain'>;

/** Under any domain. */
export function underlyingType(context: NameContext, { type, domain }: Declared): Named {
  const isOfDomains = domain !== undefined && !domainOf({ type, domain }, context.state.types);
  const defined = typeWithId(context, (isOfDomains ? domain : definitionIdOf(type)) ?? -1);
  if (defined) return { schema: defined.schema, name: type.kind === 'array' ? `_${defined.name}` : defined.name };
  const extension = elementOf(type).kind === 'citext' ? extensionNamed(context, 'citext') : undefined;
  return builtin(catalogName(type), extension?.namespace.name);
}

export function collationNamed(context: NameContext, { collation }: SqlType): SystemRow {
  return named(
    context,
    'collation',
    collation === undefined ? undefined : (collationMarked(context, collation) ?? builtin(collation)),
  );
}

export function sizesOf(type: SqlType): SystemRow {
  const among = (...kinds: SqlType['kind'][]): boolean => !type.domain && kinds.includes(type.kind);
  const length = 'length' in type ? type.length : undefined;
  const precision = 'precision' in type ? type.precision : undefined;
  const bits = type.domain ? undefined : BITS[type.kind];
  const bytes = length === undefined ? MAX_TEXT_BYTES : length * MAX_CHARACTER_BYTES;
  const digits = among('time', 'timetz', 'timestamp', 'timestamptz', 'interval') ? (precision ?? 6) : undefined;
  return {
    character_maximum_length: length,
    character_octet_length: among('text', 'varchar', 'char') ? bytes : undefined,
    numeric_precision: type.kind === 'decimal' ? (type.declared ?? precision) : bits,
    numeric_precision_radix: among('decimal', 'numeric') ? 10 : bits && 2,
    numeric_scale: 'scale' in type ? type.scale : among('smallint', 'integer', 'bigint') ? 0 : undefined,
    datetime_precision: among('date') ? 0 : digits,
  };
}
