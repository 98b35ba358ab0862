import { TEXT, type Value } from '@colonnade/catalog';
import type { Attempts } from '@colonnade/executor';
import { type Batch, batchOfValues, type Field, resultSchemaHeader } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { baseColumnOf, type Column, presentedType, type Statement } from '@colonnade/sql';
import type { BindingContext } from '../session/contexts.ts';

export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

export interface Result {
  /** PostgreSQL's command tag. */
  readonly tag: string;
  readonly rowCount?: number;
  /** Sent only once the statement has committed. */
  readonly rows?: { readonly schema: Uint8Array; readonly batches: readonly Batch[] } | undefined;
  readonly alreadyLoaded?: boolean;
}

/** A write that is ready to run. `attempts` is its main query, which EXPLAIN shows. */
export interface PlannedWrite<T = Result> {
  readonly attempts: Attempts;
  run(): Promise<T>;
}

/** A result of one text column. */
export function textResult(context: BindingContext, tag: string, name: string, lines: readonly string[]): Result {
  const rows = lines.map((line) => [line]);
  return valuesResult(context, tag, [{ name, type: TEXT }], rows);
}

export function valuesResult(context: BindingContext, tag: string, fields: Field[], rows: Value[][]): Result {
  context.request.onFields?.(fields);
  const types = fields.map(({ type }) => type);
  return {
    tag,
    rowCount: rows.length,
    rows: { schema: resultSchemaHeader(fields), batches: [batchOfValues(types, rows)] },
  };
}

export function fieldsOfRows(
  rows: { readonly columns: readonly Column[]; readonly names: readonly string[] } | undefined,
): Field[] | undefined {
  return rows?.columns.map((column, at) => ({
    name: present(rows.names[at]),
    type: presentedType(column.type),
    base: baseColumnOf(column),
  }));
}
