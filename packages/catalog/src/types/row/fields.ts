// A row is a value of a composite type, of a table's row type, or of `record`, which has no name.
import type { ScalarType, SqlType } from '../../types.ts';
import type { Defined } from '../defined.ts';

export interface RowField {
  readonly name: string;
  readonly type: SqlType;
  readonly domain?: number | undefined;
}

export interface RowType extends Partial<Defined> {
  readonly kind: 'row';
  /** Its `id` is a table's. */
  readonly ofTable?: boolean;
  /**
   * A stored record cannot be recursive, so the fields of a row within it follow that field, one deeper.
   * The bare name `record` has none.
   */
  readonly parts?: readonly (RowField & { readonly depth: number })[];
}

declare module '../../types.ts' {
  interface AddedTypes {
    row: RowType;
  }
}

export const RECORD: ScalarType = { kind: 'row' };

/** The type itself, or that of its elements, if that is a row. */
export function rowIn(type: SqlType): RowType | undefined {
  const element = type.kind === 'array' ? type.element : type;
  return element.kind === 'row' ? element : undefined;
}

export const withElement = (type: SqlType, element: ScalarType): SqlType =>
  type.kind === 'array' ? { ...type, element } : element;

export function rowType(fields: readonly RowField[], own: Omit<RowType, 'kind'> = {}): RowType {
  const parts = fields.flatMap(({ name, type, domain }) => {
    const field = { name, type, depth: 0, ...(domain !== undefined && { domain }) };
    const inner = rowIn(type);
    if (!inner) return [field];
    const { parts: within = [], ...bare } = inner;
    return [{ ...field, type: withElement(type, bare) }, ...within.map((part) => ({ ...part, depth: part.depth + 1 }))];
  });
  return { ...own, kind: 'row', parts };
}

const known = new WeakMap<RowType, readonly RowField[]>();

export function fieldsOf(row: RowType): readonly RowField[] {
  const { parts = [] } = row;
  const fields =
    known.get(row) ??
    parts.flatMap(({ depth, ...field }, at) => {
      const inner = rowIn(field.type);
      if (depth > 0 || !inner) return depth > 0 ? [] : [field];
      const end = parts.findIndex((part, place) => place > at && part.depth === 0);
      const within = parts.slice(at + 1, end < 0 ? undefined : end).map((part) => ({ ...part, depth: part.depth - 1 }));
      return [{ ...field, type: withElement(field.type, { ...inner, parts: within }) }];
    });
  known.set(row, fields);
  return fields;
}
