// From the key that a statement gives an index, a partitioned table or statistics, to what the catalog keeps.

import { type KeyPart, type RowExpression, type SqlType, type Table, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { checkImmutable, describeCheck, describeRowValue, quoteIdentifier, type WrittenPart } from '@colonnade/sql';
import { requireColumn } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import type { BindingContext } from '../session/contexts.ts';

type Described = Pick<Table, 'name' | 'schema' | 'columns'>;

const MAX_PARTS = 32;

const scopeOf = ({ state }: BindingContext, table: Described): Pick<Table, 'columns'> & RowExpression['table'] => ({
  name: table.name,
  columns: table.columns,
  schema: present(state.schemas.get(table.schema)).name,
});

/** `what` names the place of an expression, in errors. */
export function keyParts(
  context: BindingContext,
  table: Described,
  written: readonly WrittenPart[],
  what: string,
): KeyPart[] {
  if (written.length > MAX_PARTS) throw new ColonnadeError('54011', `a key may have at most ${MAX_PARTS} columns`);
  const [scope, binding] = [scopeOf(context, table), bindContext(context)];
  return written.map(({ name, sql, ...options }) => {
    const column = sql === undefined ? requireColumn(table, name).id : undefined;
    // Binding it shows that the collation exists, and that the type takes one.
    if (options.collation)
      describeCheck(`(${sql ?? quoteIdentifier(name)}) COLLATE ${options.collation}`, scope, binding, UNKNOWN);
    if (sql === undefined) return { column, ...options };
    const kept = describeCheck(sql, scope, binding, UNKNOWN);
    return { expression: { ...kept, name, type: checkImmutable(kept, table, binding, what) }, ...options };
  });
}

/** With the type `boolean`, it is a condition. */
export function rowValue(
  context: BindingContext,
  table: Described,
  sql: string,
  what: string,
  type?: SqlType,
): RowExpression {
  return describeRowValue(sql, scopeOf(context, table), bindContext(context), what, type);
}
