// Where each field comes from in one Parquet file, by the specification's rules of column projection.
import { type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import { isInteger } from '@colonnade/sql';
import { isMoment, widens } from '../columns.ts';
import type { FooterField, ParquetFooter } from '../files/parquet/footers.ts';
import { fileValue, type SelectedValue } from '../files/parquet/selection.ts';
import type { ContentFile, IcebergTable } from './iceberg-table.ts';
import type { IcebergField } from './schema.ts';

export interface Projection {
  readonly values: readonly SelectedValue[];
  /** By field id, the texts of the values that are the same in every row. */
  readonly constants: Map<number, string | null>;
}

export function projectFields(
  table: IcebergTable,
  fields: readonly IcebergField[],
  file: ContentFile,
  footer: ParquetFooter,
): Projection {
  const hasIds = footer.fields.some(({ id }) => id !== undefined);
  if (!hasIds && !table.nameMapping)
    throw unsupported(`${file.location}: a file with no field ids, in a table with no name mapping`);
  const [identities, constants] = [new Map(file.identities), new Map(file.identities)];
  const values = fields.map((field): SelectedValue => {
    const names = table.nameMapping?.find((mapped) => mapped['field-id'] === field.id)?.names ?? [];
    const byId = footer.fields.findIndex(({ id }) => id === field.id);
    const position =
      byId >= 0 || identities.has(field.id)
        ? byId
        : footer.fields.findIndex(({ id, name }) => id === undefined && names.includes(name));
    const stored = footer.fields[position];
    if (stored) return { from: 'file', position, ...storedValue(field, stored, file.location) };
    if (!constants.has(field.id)) constants.set(field.id, field.initial ?? null);
    return { from: 'folder', id: field.id };
  });
  return { values, constants };
}

function storedValue(field: IcebergField, stored: FooterField, location: string): { sql: string; type: SqlType } {
  const type = present(field.type);
  const refuse = (what: string): Error => unsupported(`${location}, column "${field.name}": ${what}`);
  if (stored.unreadable) throw refuse(stored.unreadable);
  if (type.kind === 'uuid' && stored.type.kind === 'bytea') return { sql: `hex(${stored.spelled})`, type: TEXT };
  if (stored.wide || (stored.hasInt96 && !stored.int96) || !promotes(stored.type, type))
    throw refuse(`a ${field.nativeType} that is stored as ${typeName(stored.type)}`);
  if (type.kind === 'json' && !hasSameFields(field, stored))
    throw refuse('a nested value whose fields have changed since it was written');
  return fileValue(undefined, stored);
}

function promotes(from: SqlType, to: SqlType): boolean {
  if (from.kind === 'array' && to.kind === 'array') return promotes(from.element, to.element);
  if (isMoment(to)) return isMoment(from) || from.kind === 'date';
  return (isInteger(from) && isInteger(to)) || widens(from, to);
}

/** A nested value is read by the names that its file has. */
function hasSameFields({ inner }: IcebergField, stored: FooterField): boolean {
  const isSame = ({ id, name }: FooterField['inner'][number], at: number): boolean =>
    inner[at]?.id === id && (inner[at].name ?? name) === name;
  return inner.length === stored.inner.length && stored.inner.every(isSame);
}
