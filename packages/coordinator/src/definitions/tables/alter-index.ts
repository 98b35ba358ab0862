import {
  childrenOf,
  type Index,
  indexesOf,
  isConstraint,
  isPartitioned,
  keyPartsOf,
  parentsOf,
  put,
  type StoredTable,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { type ConstraintDefinition, checkParameters, INDEX_PARAMETERS, type TableName } from '@colonnade/sql';
import { missing, written } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { canBePart } from '../../tables/counterparts.ts';
import { addIndex } from '../../tables/indexes.ts';
import { type FoundIndex, lookUpIndex } from './indexes.ts';
import { withParameters } from './tuning.ts';

function requireIndex(context: NameContext, name: TableName): FoundIndex {
  const found = lookUpIndex(context, name);
  if (found) return found;
  throw new ColonnadeError('42P01', `relation "${written(name)}" does not exist`);
}

function change(context: DefinitionContext, { table, index }: FoundIndex, changes: Partial<Index>): StoredTable {
  const changed = {
    ...table,
    indexes: table.indexes.map((other) => (other === index ? { ...index, ...changes } : other)),
  };
  context.transaction.add([put('tables', changed)]);
  return changed;
}

export function tuneIndex(
  context: DefinitionContext,
  { index: name, ifExists, parameters, targets }: StatementOf<'tuneIndex'>,
): Result {
  const found = lookUpIndex(context, name);
  if (found) {
    checkParameters(parameters, present(INDEX_PARAMETERS[found.index.method ?? 'btree']));
    change(context, found, {
      parameters: withParameters(found.index.parameters, parameters),
      parts: targets.reduce(withTarget, found.index).parts,
    });
  } else missing(context, ifExists, '42P01', `relation "${written(name)}"`);
  return { tag: 'ALTER INDEX' };
}

function withTarget(index: Index, { position, target }: StatementOf<'tuneIndex'>['targets'][number]): Index {
  const parts = keyPartsOf(index);
  const part = parts[position - 1];
  if (part?.expression) return { ...index, parts: parts.with(position - 1, { ...part, statistics: target }) };
  if (position > parts.length + (index.include?.length ?? 0))
    throw new ColonnadeError('42703', `column number ${position} of relation "${index.name}" does not exist`);
  throw new ColonnadeError(
    '0A000',
    `cannot alter statistics on a column of index "${index.name}" that is no expression`,
  );
}

export function attachIndex(context: DefinitionContext, statement: StatementOf<'attachIndex'>): Result {
  const [whole, part] = [requireIndex(context, statement.index), requireIndex(context, statement.part)];
  const { name } = whole.index;
  const refusal = (code: string, detail: string): ColonnadeError =>
    new ColonnadeError(code, `cannot attach index "${part.index.name}" as a partition of index "${name}"`, { detail });
  if (!isPartitioned(whole.table)) throw new ColonnadeError('42P17', `"${name}" is not a partitioned index`);
  if (part.table.parents?.[0] !== whole.table.id)
    throw refusal('55000', `It is not on a partition of table "${whole.table.name}".`);
  if (part.index.partOf !== name) {
    if (part.index.partOf) throw refusal('55000', 'It is attached to another index.');
    if (part.table.indexes.some(({ partOf }) => partOf === name))
      throw refusal('55000', `Another index is attached for partition "${part.table.name}".`);
    if (!canBePart(part.table, part.index, whole.table, whole.index))
      throw refusal('42P17', 'The index definitions do not match.');
    change(context, part, { partOf: name });
  }
  validate(context, whole);
  return { tag: 'ALTER INDEX' };
}

/** It is valid once every partition has a valid part of it, and that may complete the index above it. */
function validate(context: DefinitionContext, whole: FoundIndex): void {
  const { name, partOf } = whole.index;
  const complete = childrenOf(context.state, whole.table.id).every((partition) =>
    indexesOf(partition).some((index) => index.partOf === name && !index.invalid),
  );
  const table = change(context, whole, complete ? { invalid: undefined } : {});
  const [parent] = parentsOf(context.state, table);
  const above = parent?.indexes.find((index) => index.name === partOf);
  if (complete && parent && above) validate(context, { table: parent, index: above });
}

/** ADD CONSTRAINT … USING INDEX. The index takes the constraint's name. */
export function withIndexAsKey(
  context: NameContext,
  table: StoredTable,
  { kind, deferral, usingIndex, name = usingIndex }: ConstraintDefinition & { readonly kind: 'primaryKey' | 'unique' },
): StoredTable {
  if (isPartitioned(table)) throw unsupported('ADD CONSTRAINT … USING INDEX on a partitioned table');
  const index = table.indexes.find((other) => other.name === usingIndex);
  if (!index) throw new ColonnadeError('42704', `index "${usingIndex}" of table "${table.name}" does not exist`);
  if (isConstraint(index))
    throw new ColonnadeError('55000', `index "${index.name}" is already associated with a constraint`);
  if (index.kind === 'index' || index.parts)
    throw new ColonnadeError(
      '42809',
      `"${index.name}" is not a unique index on plain columns, in their default order, over all rows`,
    );
  const without = { ...table, indexes: table.indexes.filter((other) => other !== index) };
  const state = { ...context.state, tables: new Map(context.state.tables).set(table.id, without) };
  return addIndex({ state }, without, { ...index, kind, name, deferral });
}
