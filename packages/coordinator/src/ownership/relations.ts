// RENAME, SET SCHEMA and OWNER TO of tables, views, indexes and sequences.
import {
  hasServer,
  indexesOf,
  put,
  type Schema,
  type Sequence,
  sequencesOwnedBy,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { giveAway } from '../definitions/roles/owners.ts';
import { changeTable } from '../definitions/tables/alter-table.ts';
import { checkFreeRelationName } from '../definitions/tables/new-table.ts';
import { lookUpAnyRelation, notA, requireOwnRelation } from '../names/any-relation.ts';
import { missing, requireAdmin, schemaForNew, schemaOf, written } from '../names/lookup.ts';
import { fenceWrites } from '../queries/fences.ts';
import type { DefinitionContext, WriteContext } from '../session/contexts.ts';
import type { Relabelling } from '../statements/relabelling.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { renameConstraint, renameIndex } from './parts.ts';

export async function relabelRelation(
  context: WriteContext,
  { keyword, name, ifExists, change }: StatementOf<'relabelRelation'>,
): Promise<Result> {
  const done = { tag: `ALTER ${keyword.toUpperCase()}` };
  if (ifExists && !lookUpAnyRelation(context, name)) {
    missing(context, true, '42P01', `relation "${written(name)}"`);
    return done;
  }
  const found = requireOwnRelation(context, name);
  // ALTER TABLE does for any relation, and ALTER INDEX can rename any.
  const fits = keyword === found.keyword || keyword === 'table' || (keyword === 'index' && change.kind === 'rename');
  if (!fits) throw notA(name.name, keyword);
  if (hasServer(found.table)) requireAdmin(context, 'alter a foreign table');
  if (change.kind === 'renameConstraint') {
    if (!found.table || found.keyword === 'index') throw notA(name.name, 'table');
    renameConstraint(context, found.table, change, name.only);
  } else if (found.sequence) await relabelSequence(context, found.sequence, change);
  else if (found.keyword === 'index') relabelIndex(context, found.table, name.name, change);
  else if (change.kind === 'setSchema') await moveTable(context, found.table, change.to);
  else await changeTable(context, found.table, { kind: change.kind, to: change.to });
  return done;
}

async function relabelSequence(
  context: DefinitionContext,
  sequence: Sequence,
  { kind, to }: Relabelling,
): Promise<void> {
  if (kind === 'rename') {
    checkFreeRelationName(context, sequence.schema, to);
    return context.transaction.add([put('sequences', { ...sequence, name: to })]);
  }
  if (kind === 'setOwner') giveAway(context, { collection: 'sequences', object: sequence }, to);
  else moveSequence(context, sequence, await destination(context, sequence, to));
  if (!sequence.ownedBy || (kind === 'setOwner' && context.state.sequences.get(sequence.id)?.owner === sequence.owner))
    return;
  throw new ColonnadeError('0A000', `sequence "${sequence.name}" has the owner and the schema of its table`);
}

function relabelIndex(context: DefinitionContext, table: Table, name: string, { kind, to }: Relabelling): void {
  if (kind === 'setSchema') throw new ColonnadeError('42809', `cannot change schema of index "${name}"`);
  if (kind === 'rename') renameIndex(context, table, name, to);
  else context.notices.push(`cannot change owner of index "${name}"`);
}

async function destination(context: DefinitionContext, moved: Table | Sequence, to: string): Promise<Schema> {
  const schema = await schemaForNew(context, { schema: to, name: moved.name });
  if (!schema.session && !schemaOf(context, moved).session) return schema;
  throw new ColonnadeError('0A000', 'cannot move objects into or out of temporary schemas');
}

/** Its indexes and its sequences go with it. */
async function moveTable(context: DefinitionContext, table: Table, to: string): Promise<void> {
  const schema = await destination(context, table, to);
  if (schema.id === table.schema) return;
  for (const { name } of [table, ...indexesOf(table)]) checkFreeRelationName(context, schema.id, name);
  context.transaction.add([put('tables', { ...table, schema: schema.id })]);
  for (const sequence of sequencesOwnedBy(context.state, table.id)) moveSequence(context, sequence, schema);
  fenceWrites(context, table);
}

function moveSequence(context: DefinitionContext, sequence: Sequence, { id }: Schema): void {
  if (id === sequence.schema) return;
  checkFreeRelationName(context, id, sequence.name);
  context.transaction.add([put('sequences', { ...sequence, schema: id })]);
}
