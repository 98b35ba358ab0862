import {
  type ClusterState,
  type Database,
  earliestMoment,
  familyOf,
  findObject,
  hasSegments,
  type Listed,
  objectsOf,
  objectsWithin,
  type Schema,
  type Table,
  tablesIn,
  withAllNeeded,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { checkNewDatabaseName } from '../admin/databases.ts';
import { checkNewSchemaName, requireSchemaCreation } from '../definitions/schemas.ts';
import { checkFreeRelationName } from '../definitions/tables/new-table.ts';
import {
  labelOf,
  requireAdmin,
  requireControl,
  requireSchemaControl,
  schemaForNew,
  schemaOf,
  schemasToSearch,
  written,
} from '../names/lookup.ts';
import type { Recalled } from '../names/past.ts';
import { journalOf, recall } from '../queries/past-moments.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { type Arrival, bringBack } from './bring-back.ts';
import { checkMayRevive, wholeDatabase } from './clone.ts';
import { following, renamedFamily } from './family-names.ts';
import { notBroughtBack } from './left-out.ts';

type Undrop = StatementOf<'undrop'>;
type Plan = Pick<Arrival, 'objects' | 'indexName'>;

const MISSING = { table: '42P01', schema: '3F000', database: '3D000' };

/** An object comes back with its own id, so its earlier history is its own again. */
export async function undrop(context: WriteContext, statement: Undrop): Promise<Result> {
  const { what, name, as = name.name } = statement;
  if (what === 'database') requireAdmin(context, 'undrop a database');
  const { snapshot } = context.transaction;
  const { object, at } = await lastDropped(context, statement);
  const database = what === 'database' ? (object as Database) : context.database;
  const past = await recall(context, snapshot, database, at - 1);
  const notice = (text: string): void => void context.notices.push(text);
  const needed = (wanted: readonly Listed[]): Listed[] =>
    withAllNeeded(
      context.state,
      past.state,
      wanted.filter((listed) => !findObject(context.state, listed.object.id)),
      notice,
    ).filter((listed) => !findObject(context.state, listed.object.id));
  let plan: Plan;
  if (what === 'table') plan = await tablePlan(context, past, object as Table, as, needed);
  else if (what === 'schema') plan = schemaPlan(context, past.state, { ...(object as Schema), name: as }, needed);
  else {
    checkNewDatabaseName(context.state, as);
    plan = { objects: needed(wholeDatabase(past.state, { ...database, name: as, locked: true })) };
  }
  for (const text of notBroughtBack(context.state, past.state, plan.objects)) notice(text);
  context.transaction.add(bringBack(context.state, past, { ...plan, heir: context.owner.id, notice }));
  return { tag: `UNDROP ${what.toUpperCase()}` };
}

/** The latest of that name which has not been brought back. */
async function lastDropped(
  context: WriteContext,
  { what, name }: Undrop,
): Promise<{ object: Listed['object']; at: number }> {
  const { state, database, transaction } = context;
  const { history } = transaction.snapshot;
  const schemas = what === 'table' ? schemasToSearch(context, name).map(({ id }) => id) : [];
  const isHere = (object: Listed['object']): boolean => {
    if (what === 'table') return hasSegments(object as Table) && schemas.includes((object as Table).schema);
    return what === 'database' || (object as Schema).database === database.id;
  };
  const isNamed = ({ collection, object }: Listed): boolean =>
    collection === `${what}s` && 'name' in object && object.name === name.name && isHere(object);
  // History has only what has committed, so it would give an earlier one of that name.
  if (objectsOf(transaction.snapshot, [`${what}s`]).some((one) => isNamed(one) && !findObject(state, one.object.id)))
    throw new ColonnadeError('55000', `${what} "${name.name}" was dropped in this transaction`, {
      hint: 'Roll the transaction back, or commit it first.',
    });
  const droppedLater = new Set<number>();
  const since = what === 'database' ? history.since : earliestMoment(history, database, Date.now() * 1000);
  for (const { at, objects = [] } of (
    await journalOf(context, transaction.snapshot).definitionsAfter(since)
  ).toReversed()) {
    for (const { id, was, dropped } of objects) {
      if (!dropped || !was || droppedLater.has(id)) continue;
      if (isNamed(was) && !findObject(state, id) && !findObject(transaction.snapshot, id))
        return { object: was.object, at };
      droppedLater.add(id);
    }
  }
  throw new ColonnadeError(MISSING[what], `history has no dropped ${what} "${written(name)}"`, {
    hint: what === 'table' ? 'See sys.history. If its schema was dropped too, undrop that.' : 'See sys.history.',
  });
}

async function tablePlan(
  context: WriteContext,
  past: Recalled,
  table: Table,
  name: string,
  needed: (wanted: readonly Listed[]) => Listed[],
): Promise<Plan> {
  requireControl(context, table);
  await schemaForNew(context, { schema: schemaOf(context, table).name, name });
  checkFreeRelationName(context, table.schema, name);
  if (table.parents?.length) context.notices.push(`table "${name}" comes back without its parent`);
  const objects = needed(familyOf(past.state, table).map((object) => ({ collection: 'tables', object })));
  for (const listed of objects) if (['types', 'routines'].includes(listed.collection)) checkMayRevive(context, listed);
  if (!objects.some(({ object }) => object.id === table.id))
    throw new ColonnadeError(
      '55000',
      `${labelOf(table)} cannot be brought back, since what it reads has been dropped or changed`,
    );
  return { objects: renamedFamily(context.state, objects, table, name), indexName: following(table.name, name) };
}

function schemaPlan(
  context: WriteContext,
  then: ClusterState,
  schema: Schema,
  needed: (wanted: readonly Listed[]) => Listed[],
): Plan {
  requireSchemaControl(context, schema);
  requireSchemaCreation(context);
  checkNewSchemaName(context, schema.name);
  // Partitions and children in other schemas went with their parents.
  const elsewhere = new Set(
    tablesIn(then, [schema.id])
      .flatMap((table) => familyOf(then, table))
      .filter((table) => table.schema !== schema.id && context.state.schemas.has(table.schema)),
  );
  const objects = needed([
    { collection: 'schemas', object: schema },
    ...objectsWithin(then, [schema.id]),
    ...[...elsewhere].map((object): Listed => ({ collection: 'tables', object })),
  ]);
  for (const listed of objects)
    if ('schema' in listed.object && listed.object.schema !== schema.id && listed.collection !== 'tables')
      checkMayRevive(context, listed);
  return { objects };
}
