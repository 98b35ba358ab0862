// What the binder is told about a table. Privileges are checked here, on every way to its rows.

import {
  childrenOf,
  closureOf,
  familyOf,
  hasMembers,
  hasQuery,
  hasSegments,
  isLive,
  isPartitioned,
  type Member,
  type MergeTable,
  type Privilege,
  queryOf,
  type Routine,
  routineQuery,
  type StoredQuery,
  type StoredTable,
  type Table,
  unitesMembers,
} from '@colonnade/catalog';
import { notLive } from '@colonnade/planner';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { BindContext, PartitionedBy, Relation, Resolver, TableName } from '@colonnade/sql';
import type { BindingContext, NameContext } from '../session/contexts.ts';
import { asItWas } from './as-it-was.ts';
import { barrierOf } from './barriers.ts';
import { withColumnDenials, withPolicies } from './guards.ts';
import {
  checkDatabase,
  findSystemTable,
  labelOf,
  lookUpSequence,
  lookUpTable,
  noSuchTable,
  permissionDenied,
  requireSomeColumn,
  rightsOf,
  schemaOf,
} from './lookup.ts';
import { noteAccess } from './own-writes.ts';
import {
  checkFunctionsFit,
  checkPoliciesFit,
  checkViewFits,
  droppedMember,
  pastMergeTable,
  stateWithPast,
} from './past.ts';
import { TablePolicies } from './policies.ts';
import { requireExecute } from './routines.ts';
import { SYSTEM_SCHEMAS, systemPath, withSearchPath } from './search-path.ts';
import { sequenceRelation } from './sequences.ts';
import { typeCatalog } from './types.ts';

/** Of views and member tables within one another. */
const MAX_DEPTH = 32;

export function bindContext(context: BindingContext, resolve: Resolver = resolver(context)): BindContext {
  const { environment, newColumn, request } = context;
  return {
    resolve,
    types: typeCatalog(context),
    environment,
    schemaName: (id) => context.state.schemas.get(id ?? -1)?.name,
    newColumn,
    parameters: request.parameters,
    lists: context.lists,
    enter: (routine) => enterRoutine(context, routine),
  };
}

/** A body reads with the privileges of the statement's own role, and a string body by its search path too. */
function enterRoutine(caller: NameContext, routine: Routine): Pick<BindContext, 'resolve' | 'types' | 'enter'> {
  requireExecute(caller, routine);
  const context = withSearchPath(caller, routine.searchPath);
  const watch = (table: Table): void => {
    if (routine.volatility === 'volatile') noteAccess(caller, table, 'watched');
  };
  const query = routineQuery(routine);
  for (const use of query?.uses ?? []) watch(present(context.state.tables.get(use.table)));
  const resolve = query ? invokerResolver(context, query) : resolver(context, (_, table) => watch(table));
  const enter = (inner: Routine): ReturnType<typeof enterRoutine> => enterRoutine(context, inner);
  return { resolve, types: typeCatalog(context), enter };
}

export function resolver(context: NameContext, onTable?: (name: TableName, table: Table) => void): Resolver {
  return (name) => {
    const schema =
      name.schema ?? (lookUpTable(context, name) ? undefined : holderOf(context, name, systemPath(context)));
    if (schema !== undefined && SYSTEM_SCHEMAS.includes(schema)) return systemRelation(context, { ...name, schema });
    const sequence = lookUpSequence(context, name);
    if (sequence && onTable) throw unsupported('a view that reads a sequence as a table');
    if (sequence) return sequenceRelation(context, sequence);
    const table = requireSomeColumn(context, name, 'select');
    if (name.locking) requireSomeColumn(context, name, 'update');
    if (name.asOf !== undefined) {
      if (onTable) throw unsupported('FOR SYSTEM_TIME AS OF in SQL that is stored');
      return { ...pastRelation(context, table, name.asOf), named: table.id, asOf: name.asOf };
    }
    onTable?.(name, table);
    return { ...relationOf(context, table, 0, undefined, name.locking), named: table.id };
  };
}

function pastRelation(context: NameContext, today: Table, moment: number, depth = 0, reader?: number): Relation {
  const view = hasQuery(today) || isLive(today) ? unguardedRelation(context, today, depth, reader) : undefined;
  if (view?.kind === 'view') {
    const resolve = pastResolver(context, today, view.resolve, moment, depth);
    return guarded(context, today, { ...view, resolve }, depth, reader);
  }
  if (unitesMembers(today)) return pastMerge(context, today, moment, depth, reader);
  const state = stateWithPast(context, today, moment);
  const then = present(state.tables.get(today.id));
  if (rightsOf(context, reader).isUnderPolicies(today)) checkPoliciesFit(context, today, then);
  // Today's policies apply, and their subqueries read today's tables.
  const whole = unguardedRelation(Object.create(context, { state: { value: state } }), then, depth, reader);
  return guarded(context, then, whole, depth, reader);
}

function pastMerge(context: NameContext, today: MergeTable, moment: number, depth: number, reader?: number): Relation {
  const then = pastMergeTable(context, today, moment);
  const members = then.members.map(({ table: id, partition }) => {
    const table = context.state.tables.has(id)
      ? tableUnder(context, today, id, 'select')
      : droppedMember(context, today, id, moment);
    return { id, partition, relation: pastRelation(context, table, moment, depth + 1, today.owner) };
  });
  const named = { schema: schemaOf(context, today).name, name: today.name, columns: then.columns };
  return guarded(context, today, { ...named, kind: 'merge', partitioned: partitioned(then), members }, depth, reader);
}

/** Today's query of a view, over its tables as they were. `today` checks the privileges. */
function pastResolver(context: NameContext, view: Table, today: Resolver, moment: number, depth: number): Resolver {
  const query = present(queryOf(view));
  const reader = hasQuery(view) && view.securityInvoker ? undefined : view.owner;
  checkFunctionsFit(context, view, query);
  const then = storedResolver(context, query, (id, locking) => {
    if (locking) throw unsupported('locking the rows of a past moment');
    const table = present(context.state.tables.get(id));
    const relation = pastRelation(context, table, moment, depth + 1, reader);
    checkViewFits(view, query, table, relation);
    return relation;
  });
  return (name) => {
    if (today(name).kind === 'provided') throw unsupported(`FOR SYSTEM_TIME AS OF on "${name.name}"`);
    return then(name);
  };
}

/** A view or a table with members reaches what is under it with its owner's privileges, as they are now. */
export function tableUnder(context: NameContext, parent: Table, id: number, privilege: Privilege): Table {
  const { state } = context;
  const table = present(state.tables.get(id));
  const owner = present(state.roles.get(parent.owner));
  const rights = rightsOf(context, owner.id);
  // A view's columns are checked as it uses them.
  if (queryOf(parent) ? rights.onSomeColumn(table, privilege) : rights.onTable(table, privilege)) return table;
  throw permissionDenied(
    table,
    `The owner of ${labelOf(parent)}, ${owner.name}, lacks ${privilege.toUpperCase()} on it.`,
  );
}

/**
 * The one way to a table's rows for whoever will see them: it has only the rows and columns that its reader may see.
 * `reader` is the role whose privileges, policies and user mappings are used, if it is not the caller.
 */
export function relationOf(context: NameContext, table: Table, depth = 0, reader?: number, locking = false): Relation {
  return guarded(context, table, unguardedRelation(context, table, depth, reader), depth, reader, locking);
}

function guarded(
  context: NameContext,
  table: Table,
  whole: Relation,
  depth = 0,
  reader?: number,
  locking = false,
): Relation {
  const policies = policiesOn(context, table, reader, depth);
  const rows = policies
    ? withPolicies(whole, () => (locking ? policies.existing('update', true) : policies.existing('select')))
    : whole;
  return withColumnDenials(rows, table, rightsOf(context, reader));
}

/** Nothing if that role reaches every row. */
export function policiesOn(context: NameContext, table: Table, reader?: number, depth = 0): TablePolicies | undefined {
  const rights = rightsOf(context, reader);
  if (!rights.isUnderPolicies(table)) return undefined;
  return new TablePolicies(context, table, rights, (query) => ({
    resolve: invokerResolver(context, query, depth, reader),
    enter: (routine) => enterRoutine(context, routine),
  }));
}

/** All its rows and columns, for the checks of keys and bounds, which show no user what they read. */
export function unguardedRelation(context: NameContext, table: Table, depth = 0, reader?: number): Relation {
  if (depth > MAX_DEPTH) throw new ColonnadeError('54001', `views and members are nested more than ${MAX_DEPTH} deep`);
  const named = { schema: schemaOf(context, table).name, name: table.name, columns: table.columns };
  const under = (id: number, locking = false): Relation => {
    if (locking) tableUnder(context, table, id, 'update');
    return relationOf(context, tableUnder(context, table, id, 'select'), depth + 1, table.owner, locking);
  };
  const member = ({ table: id, partition }: Member) => ({ id, partition, relation: under(id) });
  switch (table.kind) {
    case 'stored':
      if (isLive(table) && table.materialized.populated)
        return {
          ...queryRelation(context, table, depth),
          barrier: barrierOf(context, { ...table, ...table.materialized }),
        };
      return withChildren(context, { ...named, kind: 'table', table }, depth, reader);
    case 'remote':
      return { ...named, kind: 'table', table };
    case 'foreign':
      return { ...named, kind: 'table', table: { ...table, reader } };
    case 'replica':
      return { ...named, kind: 'replica', id: table.id, members: table.members.map(member) };
    case 'merge':
      return { ...named, kind: 'merge', partitioned: partitioned(table), members: table.members.map(member) };
    case 'view': {
      const resolve = table.securityInvoker
        ? invokerResolver(context, table, depth)
        : storedResolver(context, table, under);
      return {
        ...named,
        kind: 'view',
        sql: table.sql,
        timeZone: table.timeZone,
        types: table.types,
        resolve,
        barrier: barrierOf(context, table),
      };
    }
  }
}

/** A live view's query, with its owner's privileges. */
export function queryRelation(
  context: NameContext,
  view: StoredTable,
  depth = 0,
): Relation & { readonly kind: 'view' } {
  const { name, columns, owner } = view;
  const query = present(view.materialized);
  // That would show each reader other rows, where a materialized view has its owner's.
  const invoker = closureOf(context.state, view).find((table) => hasQuery(table) && table.securityInvoker);
  if (invoker) throw notLive(`view "${invoker.name}", which has security_invoker,`);
  const resolve = storedResolver(context, query, (id, locking) => {
    if (locking) throw new ColonnadeError('42809', `cannot lock rows in materialized view "${name}"`);
    return relationOf(context, tableUnder(context, view, id, 'select'), depth + 1, owner);
  });
  const { sql, timeZone, types } = query;
  return { kind: 'view', schema: schemaOf(context, view).name, name, columns, sql, timeZone, types, resolve };
}

/** The names in a stored query mean what they did when it was written. */
function storedResolver(
  context: NameContext,
  query: StoredQuery,
  read: (id: number, locking?: boolean) => Relation,
): Resolver {
  return (name) => {
    const use = query.uses.find((known) => known.name === name.name && known.schema === name.schema);
    if (!use)
      return systemRelation(context, {
        ...name,
        schema: name.schema ?? holderOf(context, name, query.systemPath ?? []),
      });
    const relation = asItWas(read(use.table, name.locking), use.columns);
    const schema = use.foundIn ?? use.schema ?? relation.schema;
    return { ...relation, schema, only: relation.only && { ...relation.only, schema } };
  };
}

/** Without a `reader`, it reads with the privileges of the statement's own role, even under another's view. */
export function invokerResolver(context: NameContext, query: StoredQuery, depth = 0, reader?: number): Resolver {
  return storedResolver(context, query, (id, locking) => {
    const table = present(context.state.tables.get(id));
    const rights = rightsOf(context, reader);
    if (!rights.onSomeColumn(table, 'select') || (locking && !rights.onSomeColumn(table, 'update')))
      throw permissionDenied(table);
    return relationOf(context, table, depth + 1, reader, locking);
  });
}

/** For a query that will not run. It gives each table's columns, and checks no privilege. */
export function outlineResolver(context: NameContext, query: StoredQuery): Resolver {
  return storedResolver(context, query, (id) => {
    const table = present(context.state.tables.get(id));
    if (!hasQuery(table) && !hasMembers(table)) return withoutChildren(context, table);
    const { name, columns } = table;
    return { kind: 'provided', key: '', schema: schemaOf(context, table).name, name, columns };
  });
}

function partitioned({
  columns,
  partitionBy,
}: Pick<StoredTable, 'columns' | 'partitionBy'>): PartitionedBy | undefined {
  return partitionBy && { columns, partitionBy };
}

/** All of the table's own rows, unguarded. */
export function withoutChildren(context: NameContext, table: Table, reader?: number): Relation {
  if (!hasSegments(table)) return unguardedRelation(context, table, 0, reader);
  return { schema: schemaOf(context, table).name, name: table.name, columns: table.columns, kind: 'table', table };
}

/** Whoever may read a parent may read its children through it. One that inherits from it in two ways is read once. */
function withChildren(
  context: NameContext,
  own: Relation & { readonly kind: 'table'; readonly table: StoredTable },
  depth: number,
  reader: number | undefined,
): Relation {
  const { schema, name, columns, table } = own;
  const children = childrenOf(context.state, table.id);
  if (children.length === 0) return own;
  const members = isPartitioned(table)
    ? children.map((child) => ({
        relation: isPartitioned(child)
          ? unguardedRelation(context, child, depth + 1, reader)
          : withoutChildren(context, child, reader),
        partition: child.partition,
        checked: child,
      }))
    : familyOf(context.state, table).map((member) => ({
        relation: withoutChildren(context, member, reader),
        checked: member,
      }));
  return { schema, name, columns, kind: 'merge', partitioned: partitioned(table), members, only: own };
}

/** The first of the system schemas that has such a table. */
function holderOf(context: NameContext, { name }: TableName, schemas: readonly string[]): string | undefined {
  return schemas.find((schema) => findSystemTable(context, name, schema));
}

function systemRelation(context: NameContext, name: TableName): Relation {
  checkDatabase(context, name);
  const table = findSystemTable(context, name.name, name.schema);
  if (!table) throw noSuchTable(name);
  const { schema, key, columns, system } = table;
  return { kind: 'provided', schema, name: table.name, key, columns, system };
}
