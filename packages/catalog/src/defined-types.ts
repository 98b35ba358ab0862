// Enums, domains, composite and opaque types. A column holds a copy of its type, so a change to one is made to its tables too.

import { z } from 'zod';
import { flag, type Infer, number, objectId, text } from './records/fields.ts';
import { sqlTypeRecord, type TypeUse, typeUseRecord } from './records/sql-type.ts';
import { rowExpressionsOf } from './row-expressions.ts';
import { grantRecord, queryOf, type Table } from './tables.ts';
import { definitionIdOf } from './types/defined.ts';
import { fieldsOf, rowIn, rowType, withElement } from './types/row/fields.ts';
import type { ScalarType, SqlType } from './types.ts';

const writtenRecord = z.object({ sql: text, timeZone: text.optional(), types: z.array(typeUseRecord).optional() });
export type WrittenSql = Infer<typeof writtenRecord>;

const domainRecord = z.object({
  /** The domain that it was declared over, whose constraints hold too. */
  over: objectId.optional(),
  notNull: flag,
  default: writtenRecord.optional(),
  checks: z.array(writtenRecord.extend({ name: text })),
});
export type DomainRules = Infer<typeof domainRecord>;

export const definedTypeRecord = z.object({
  id: objectId,
  schema: objectId,
  name: text,
  owner: objectId,
  /** Without them, everyone may use it. */
  grants: z.array(grantRecord).optional(),
  /** The type of its values: itself, or a domain's base type. */
  type: sqlTypeRecord,
  domain: domainRecord.optional(),
  /** Of an enum: each label's `enumsortorder`. */
  sortOrders: z.array(number).optional(),
});
export type DefinedType = Infer<typeof definedTypeRecord>;

const idsOf = (uses: readonly TypeUse[] = []): number[] => uses.map(({ type }) => type);
const given = (ids: readonly (number | undefined)[]): number[] => ids.filter((id) => id !== undefined);

/** Those of the type, and of all the fields within it. */
export function definitionIdsIn(type: SqlType): number[] {
  const parts = rowIn(type)?.parts ?? [];
  return given([definitionIdOf(type), ...parts.flatMap((part) => [definitionIdOf(part.type), part.domain])]);
}

export function typesUsedBy(table: Table): number[] {
  return given([
    ...table.columns.flatMap((column) => [
      ...definitionIdsIn(column.type),
      column.domain,
      ...idsOf(column.defaultTypes),
    ]),
    ...rowExpressionsOf(table).flatMap(({ types }) => idsOf(types)),
    ...idsOf(queryOf(table)?.types),
  ]);
}

export function typesUnder({ id, type, domain }: DefinedType): number[] {
  if (!domain) return definitionIdsIn(type).filter((used) => used !== id);
  const named = [domain.default, ...domain.checks].flatMap((written) => idsOf(written?.types));
  return given([definitionIdOf(type), domain.over, ...named]);
}

type Definitions = Pick<ReadonlyMap<number, DefinedType>, 'get'>;

/** The type as `types` define it now. */
export function currentType(type: SqlType, types: Definitions): SqlType {
  const now = types.get(definitionIdOf(type) ?? -1)?.type as ScalarType | undefined;
  return withCurrentFields(now ? withElement(type, now) : type, types);
}

export function withCurrentFields(type: SqlType, types: Definitions): SqlType {
  const row = rowIn(type);
  if (!row?.parts) return type;
  const fields = fieldsOf(row).map((field) => ({ ...field, type: currentType(field.type, types) }));
  return withElement(type, rowType(fields, row));
}

export function withCurrentTypes(table: Table, types: ReadonlyMap<number, DefinedType>): Table {
  return { ...table, columns: table.columns.map((column) => ({ ...column, type: currentType(column.type, types) })) };
}

/** A column or a cast names the domain of its values, or else that of their elements. */
const isArrayOfDomain = (type: SqlType, domain: DefinedType): boolean =>
  type.kind === 'array' && domain.type.kind !== 'array';

/** The domain that the column's values are of, which an array of one has not. */
export function domainOf(
  column: { readonly type: SqlType; readonly domain?: number | undefined },
  types: Pick<ReadonlyMap<number, DefinedType>, 'get'> | undefined,
): DefinedType | undefined {
  const named = column.domain === undefined ? undefined : types?.get(column.domain);
  return named && !isArrayOfDomain(column.type, named) ? named : undefined;
}
