import {
  type Child,
  childrenOf,
  familyOf,
  hasSegments,
  hasServer,
  put,
  queryOf,
  type StoredTable,
  sequencesOwnedBy,
  type Table,
  usersOf,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { TableChange } from '@colonnade/sql';
import {
  labelOf,
  lookUpTable,
  missing,
  requireAdmin,
  requireControl,
  requireStored,
  requireTable,
  schemaOf,
  written,
} from '../../names/lookup.ts';
import { withType } from '../../names/types.ts';
import { fenceWrites } from '../../queries/fences.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { hasColumn } from '../../tables/columns.ts';
import { keptFrom } from '../../tables/inherit.ts';
import { withSchedule } from '../../tables/intervals.ts';
import { makeDuePartitions } from '../../writes/make-partitions.ts';
import { checkKeepsInherited, checkSparesChildren } from '../children/alter-rules.ts';
import { addParent, attach, detach, dropParent } from '../children/attach.ts';
import { passDown } from '../children/pass-down.ts';
import { alterConstraint } from '../references/alter-constraint.ts';
import { giveAway } from '../roles/owners.ts';
import { changeIdentity, retypeSequences, withNewSequences } from '../sequences/columns.ts';
import { watchFieldReaders } from '../views/field-readers.ts';
import { setRefresh } from '../views/materialized.ts';
import { changeViewColumn } from '../views/view-columns.ts';
import { addColumn, alterColumn, missingValue } from './alter-columns.ts';
import { withIndexAsKey } from './alter-index.ts';
import { alterTypes } from './alter-types.ts';
import { withConstraint } from './constraints.ts';
import { dropColumn } from './drop-column.ts';
import { dropDependentViews, dropSequenceUsers } from './drop-table.ts';
import { dependentColumns, dropExpression } from './generated.ts';
import { awaitingParts } from './indexes.ts';
import { checkFreeRelationName } from './new-table.ts';
import { place } from './place.ts';
import { redefine, reshaped } from './redefine.ts';
import { setRowSecurity } from './row-security.ts';
import { tune, withParameters } from './tuning.ts';

type Change<Kind extends TableChange['kind']> = TableChange & { readonly kind: Kind };
type ColumnChange = Change<'renameColumn' | 'setDefault' | 'setNotNull'>;
type ShapeChange = Change<'addColumn' | 'dropColumn' | 'addConstraint' | 'dropConstraint'>;

export async function alterTable(
  context: WriteContext,
  { table: name, ifExists, changes }: StatementOf<'alterTable'>,
): Promise<Result> {
  if (ifExists && !lookUpTable(context, name)) {
    missing(context, true, '42P01', `relation "${written(name)}"`);
    return { tag: 'ALTER TABLE' };
  }
  const { id } = requireTable(context, name, 'control');
  // Its names and columns choose what is read at its server.
  if (hasServer(context.state.tables.get(id))) requireAdmin(context, 'alter a foreign table');
  for (const change of changes) {
    const table = present(context.state.tables.get(id));
    const renames = change.kind === 'renameColumn';
    const changesFields = renames || change.kind === 'dropColumn' || change.kind === 'setTypes';
    const checkReaders = changesFields
      ? watchFieldReaders(
          context,
          familyOf(context.state, table).map((own) => own.id),
          renames,
        )
      : undefined;
    await changeTable(context, table, change, name.only);
    checkReaders?.();
  }
  return { tag: 'ALTER TABLE' };
}

/** Unless `only`, a change to columns or constraints is made to the table's children too. */
export async function changeTable(
  context: WriteContext,
  table: Table,
  change: TableChange,
  only = false,
): Promise<void> {
  switch (change.kind) {
    case 'rename':
      return rename(context, table, change.to);
    case 'setOwner':
      return giveAway(context, { collection: 'tables', object: table }, change.to);
    case 'attach':
      return attach(context, table, change);
    case 'detach':
      return detach(context, table, change.table);
    case 'inherit':
      return addParent(context, table, change.parent);
    case 'noInherit':
      return dropParent(context, table, change.parent);
    case 'rowSecurity':
      return setRowSecurity(context, table, change);
    case 'place':
      return setOptions(context, requireStored(table, 'altered in this way', true), change, only);
  }
  if (change.kind === 'tune' && hasSegments(table)) return tune(context, table, change.tuning, only);
  if (queryOf(table)) return changeViewColumn(context, table, change);
  const defined = table.kind === 'foreign' ? table : requireStored(table, 'altered in this way');
  if (change.kind === 'validateConstraint' || change.kind === 'alterConstraint')
    return alterConstraint(context, defined, change, only);
  if (change.kind === 'identity') return changeIdentity(context, defined, change);
  checkKeepsInherited(context, defined, change);
  if (only) checkSparesChildren(context, defined, change);
  if (change.kind === 'tune') return tune(context, defined, change.tuning, only);
  if (change.kind === 'setTypes') {
    await alterTypes(context, defined, change.columns);
    return retypeSequences(context, table.id);
  }
  if (change.kind === 'dropExpression') return dropExpression(context, defined, change);
  if (change.kind === 'renameColumn' || change.kind === 'setDefault' || change.kind === 'setNotNull')
    return changeColumn(context, only ? [defined] : (familyOf(context.state, defined) as Child[]), change);
  const owned = sequencesOwnedBy(context.state, table.id);
  await changeShape(context, defined, change, only);
  if (only && (change.kind === 'dropColumn' || change.kind === 'dropConstraint')) {
    const children = childrenOf(context.state, table.id).map((child) => keptFrom(defined, child as Child, change));
    context.transaction.add(children.map((child) => put('tables', child)));
  }
  const cascade = change.kind === 'dropColumn' && change.cascade;
  await passDown(context, table.id, cascade);
  dropSequenceUsers(
    context,
    owned.filter(({ id }) => !context.state.sequences.has(id)),
    cascade,
  );
}

function rename(context: DefinitionContext, table: Table, name: string): void {
  checkFreeRelationName(context, table.schema, name);
  context.transaction.add([put('tables', { ...table, name })]);
  fenceWrites(context, table);
}

async function setOptions(
  context: WriteContext,
  old: StoredTable,
  options: Change<'place'>,
  only: boolean,
): Promise<void> {
  const table = withSchedule({ ...old, parameters: withParameters(old.parameters, options.parameters) }, options);
  context.transaction.add([put('tables', table)]);
  if (options.shard !== undefined || options.shardKey || options.sortKey || options.compression)
    await place(context, table, options, only);
  await setRefresh(context, table.id, options.refresh);
  await makeDuePartitions(context, table.id);
}

async function changeColumn(context: WriteContext, tables: readonly Child[], change: ColumnChange): Promise<void> {
  for (const table of tables) {
    requireControl(context, table);
    await redefine(
      context,
      table,
      reshaped(table, (stored) => alterColumn(context, stored, change)),
    );
  }
}

async function changeShape(context: WriteContext, table: Child, change: ShapeChange, only: boolean): Promise<void> {
  const apply = (reshape: (stored: StoredTable) => StoredTable): Promise<void> =>
    redefine(context, table, reshaped(table, reshape));
  switch (change.kind) {
    case 'addColumn': {
      const { ifNotExists } = change;
      const column = withType(context, change.column);
      if (ifNotExists && hasColumn(table, column.name))
        return void context.notices.push(
          `column "${column.name}" of relation "${table.name}" already exists, skipping`,
        );
      const { columns, own } = await withNewSequences(context, schemaOf(context, table), table.name, [column]);
      const added = present(columns[0]);
      const value = column.sequence ? undefined : await missingValue(context, column);
      await apply((stored) => addColumn(context, stored, { ...change, column: added }, value));
      return own(present(context.state.tables.get(table.id)));
    }
    case 'dropColumn': {
      if (!hasColumn(table, change.name))
        return void missing(context, change.ifExists, '42703', `column "${change.name}" of relation "${table.name}"`);
      const names = [...dependentColumns(context, table, change), change.name];
      await apply((stored) => names.reduce((soFar, name) => dropColumn(context, soFar, name), stored));
      for (const name of names) dropDependentViews(context, table, name, change.cascade);
      return;
    }
    case 'addConstraint':
      return apply((stored) => {
        const { constraint } = change;
        if ('usingIndex' in constraint && constraint.usingIndex) return withIndexAsKey(context, stored, constraint);
        const constrained = withConstraint(context, stored, constraint);
        return only ? awaitingParts(context, stored, constrained) : constrained;
      });
    case 'dropConstraint':
      checkNoViewNeeds(context, table, change.name);
      return apply((stored) => dropConstraint(context, stored, change));
  }
}

function checkNoViewNeeds({ state }: NameContext, table: Child, name: string): void {
  if (!hasSegments(table) || !table.indexes.some((index) => index.kind === 'primaryKey' && index.name === name)) return;
  const view = usersOf(state, table.id).find((user) => queryOf(user)?.reliesOnKeys?.includes(table.id));
  if (!view) return;
  throw new ColonnadeError('2BP01', `cannot drop constraint ${name} because ${labelOf(view)} groups by it`, {
    hint: 'Drop the view first.',
  });
}

function dropConstraint(
  context: DefinitionContext,
  table: StoredTable,
  { name, ifExists }: Change<'dropConstraint'>,
): StoredTable {
  const constraints = [
    ...table.indexes.filter(({ kind }) => kind === 'primaryKey' || kind === 'unique'),
    ...table.checks,
    ...table.references,
  ];
  const dropped = constraints.find((constraint) => constraint.name === name);
  if (!dropped) missing(context, ifExists, '42704', `constraint "${name}" of relation "${table.name}"`);
  const kept = <T>(list: readonly T[]): T[] => list.filter((item) => item !== dropped);
  return { ...table, indexes: kept(table.indexes), checks: kept(table.checks), references: kept(table.references) };
}
