// CREATE TABLE … INHERITS and … PARTITION OF.

import {
  type Child,
  hasSegments,
  isPartitioned,
  put,
  type StoredTable,
  sameType,
  type TableColumn,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { ColumnDefinition } from '@colonnade/sql';
import { requireColumn, requireTable } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../../session/contexts.ts';
import type { StatementOf } from '../../statements/result.ts';
import { inheritedColumn } from '../../tables/inherit.ts';
import { definePartition } from '../../tables/shares.ts';
import { addPartition } from '../../writes/add-partition.ts';
import { checkAgrees, checkSameLifetime, requireInheritable, wrongKind } from './fit.ts';
import { inherited } from './pass-down.ts';

type Creation = Pick<StatementOf<'createTable'>, 'columns' | 'definition' | 'parents' | 'partition'>;
type NewColumn = Omit<TableColumn, 'id'>;

export function parentsNamed(
  context: NameContext,
  { parents: names = [], partition, definition }: Creation,
): StoredTable[] {
  if (partition) {
    const parent = requireTable(context, present(names[0]), 'control');
    if (isPartitioned(parent)) return [parent];
    if (!hasSegments(parent)) throw wrongKind(`inherited relation "${parent.name}" is not a table`);
    throw new ColonnadeError('42P17', `"${parent.name}" is not partitioned`);
  }
  if (names.length > 0 && definition.kind === 'stored' && definition.partitionBy)
    throw new ColonnadeError('42P17', 'cannot create partitioned table as inheritance child');
  const parents = names.map((name) => requireInheritable(context, name));
  const twice = parents.find((parent, at) => parents.indexOf(parent) < at);
  if (twice) throw new ColonnadeError('42P07', `relation "${twice.name}" would be inherited from more than once`);
  return parents;
}

/** The parents' columns, and then the table's own. Those of one name become one. */
export function mergeColumns(
  context: DefinitionContext,
  parents: readonly StoredTable[],
  { columns, partition }: Creation,
): NewColumn[] {
  if (parents.length === 0) return [...columns];
  const merged = new Map<string, NewColumn>();
  const decided = new Set(columns.filter((column) => column.default !== undefined).map(({ name }) => name));
  for (const parent of parents) {
    for (const column of parent.columns) {
      const known = merged.get(column.name);
      if (known) context.notices.push(`merging multiple inherited definitions of column "${column.name}"`);
      if (known?.default && column.default && known.default !== column.default && !decided.has(column.name))
        throw new ColonnadeError('42611', `column "${column.name}" inherits conflicting default values`);
      merged.set(column.name, mergeColumn(known, { ...inheritedColumn(parent, column), missing: undefined }));
    }
  }
  for (const column of columns) {
    const known = merged.get(column.name);
    const isGenerated = parents.some((parent) =>
      parent.columns.some(({ name, generated }) => name === column.name && generated),
    );
    if (isGenerated && (column.default ?? ('identity' in column ? column.identity : undefined) ?? column.generation))
      throw new ColonnadeError(
        '42611',
        `column "${column.name}" inherits from a generated column, and cannot have its own value`,
      );
    if (known && !partition) context.notices.push(`merging column "${column.name}" with inherited definition`);
    merged.set(column.name, mergeColumn(known, partition ? optionsOf(present(parents[0]), column) : column));
  }
  return [...merged.values()];
}

function optionsOf(parent: StoredTable, column: ColumnDefinition): NewColumn {
  const { type, domain } = requireColumn(parent, column.name);
  return { ...column, type, domain, inherited: true };
}

function mergeColumn(known: NewColumn | undefined, column: NewColumn): NewColumn {
  if (!known) return column;
  if (!sameType(known.type, column.type) || known.domain !== column.domain) {
    throw new ColonnadeError('42804', `column "${column.name}" has a type conflict`, {
      detail: `${typeName(known.type)} versus ${typeName(column.type)}`,
    });
  }
  const { default: sql, defaultZone, defaultTypes, identity } = (column.default ?? column.identity) ? column : known;
  return { ...column, notNull: known.notNull || column.notNull, default: sql, defaultZone, defaultTypes, identity };
}

/** `table` has its columns and its own constraints. */
export async function createChild(
  context: WriteContext,
  table: Child,
  parents: readonly StoredTable[],
  { partition }: Creation,
): Promise<Child> {
  for (const parent of parents) checkSameLifetime(context, parent, table);
  const [first] = parents;
  const share =
    partition && first && isPartitioned(first) ? definePartition(context, first, partition, table.name) : undefined;
  const child = inherited(context, { ...table, parents: parents.map(({ id }) => id), partition: share });
  for (const parent of parents) checkAgrees(context, parent, child);
  if (share) await addPartition(context, child);
  else context.transaction.add([...parents, child].map((changed) => put('tables', changed)));
  return child;
}
