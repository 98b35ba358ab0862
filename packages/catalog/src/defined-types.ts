// Enums, domains and opaque types. A column holds a copy of its type, so a change to one is made to its tables too.

import { z } from 'zod';
import { flag, type Infer, number, objectId, text } from './records/fields.ts';
import { sqlTypeRecord, type TypeUse, typeUseRecord } from './records/sql-type.ts';
import { rowExpressionsOf } from './row-expressions.ts';
import { grantRecord, queryOf, type Table } from './tables.ts';
import { definitionIdOf } from './types/defined.ts';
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

export function typesUsedBy(table: Table): number[] {
  return given([
    ...table.columns.flatMap((column) => [definitionIdOf(column.type), column.domain, ...idsOf(column.defaultTypes)]),
    ...rowExpressionsOf(table).flatMap(({ types }) => idsOf(types)),
    ...idsOf(queryOf(table)?.types),
  ]);
}

export function typesUnder({ type, domain }: DefinedType): number[] {
  if (!domain) return [];
  const named = [domain.default, ...domain.checks].flatMap((written) => idsOf(written?.types));
  return given([definitionIdOf(type), domain.over, ...named]);
}

/** The type as `types` define it now. */
export function currentType(type: SqlType, types: ReadonlyMap<number, DefinedType>): SqlType {
  const now = types.get(definitionIdOf(type) ?? -1)?.type as ScalarType | undefined;
  return !now ? type : type.kind === 'array' ? { ...type, element: now } : now;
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
