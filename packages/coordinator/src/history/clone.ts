import {
  type Action,
  type ClusterState,
  type Database,
  dataOf,
  familyOf,
  hasSegments,
  isLive,
  kindIn,
  type Listed,
  labelOfObject,
  OBJECT_IDS,
  objectsWithin,
  type Sequence,
  schemasIn,
  type Table,
  withAllNeeded,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bindMoment } from '@colonnade/sql';
import type { Counters } from '@colonnade/transaction';
import { checkNewDatabaseName } from '../admin/databases.ts';
import { checkFreeRelationName, defaultGrants } from '../definitions/tables/new-table.ts';
import { labelOf, permissionDenied, requireStored, requireTable, schemaForNew } from '../names/lookup.ts';
import { pastFamily, recalledAt } from '../names/past.ts';
import { bindContext } from '../names/relations.ts';
import { type JournalReader, recall } from '../queries/past-moments.ts';
import { requireDatabase } from '../session/caller.ts';
import type { NameContext, WriteContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { relationNames } from '../tables/indexes.ts';
import { checkNothingPending } from '../writes/constraints/deferred.ts';
import { bringBack, type Source } from './bring-back.ts';
import { following, renamedFamily } from './family-names.ts';

function asItIs(state: ClusterState): Source {
  return {
    state,
    wholeSegmentsOf: ({ id }) => (isLive(state.tables.get(id)) ? [] : dataOf(state, id).segments),
    loadsOf: (id) => dataOf(state, id).loads,
  };
}

export async function cloneTable(context: WriteContext, statement: StatementOf<'clone'>): Promise<Result> {
  const { table: target, asOf } = statement;
  const tag = 'CREATE TABLE';
  const notice = (text: string): void => void context.notices.push(text);
  const schema = await schemaForNew(context, target);
  if (statement.ifNotExists && relationNames(context, schema.id).includes(target.name)) {
    notice(`relation "${target.name}" already exists, skipping`);
    return { tag };
  }
  checkFreeRelationName(context, schema.id, target.name);
  const { state } = context;
  const today = requireStored(requireTable(context, statement.source, 'select'), 'cloned');
  const past = asOf && recalledAt(context, present(bindMoment(asOf.tree, asOf.text, bindContext(context))));
  const source = past ?? asItIs({ ...state, positions: context.positions });
  const family = past ? pastFamily(context, today, past) : familyOf(state, today);
  const foreign = family.find((table) => !hasSegments(table));
  if (foreign) throw new ColonnadeError('42809', `${labelOf(foreign)} cannot be cloned`);
  const root = present(family[0]);
  for (const child of family) checkMayCopy(context, root, child);
  if (!past) await checkNothingPending(context, today, 'clone');

  const all = withAllNeeded(
    state,
    source.state,
    family.map((object) => ({ collection: 'tables', object })),
    notice,
  );
  const moved = all.map((listed): Listed => {
    const { collection } = listed;
    if (!('schema' in listed.object)) return listed;
    const object = { ...listed.object, schema: schema.id, owner: context.owner.id };
    if (collection === 'sequences')
      return { collection, object: { ...(object as Sequence), grants: defaultGrants(context, schema, 'sequences') } };
    if (collection === 'tables')
      return {
        collection,
        object: { ...(object as Table), grants: defaultGrants(context, schema), onCommit: undefined } as Table,
      };
    if (collection === 'statistics')
      return { collection, object: { ...object, name: `${target.name}_${object.name}` } };
    checkMayRevive(context, listed);
    return listed;
  });
  const objects = renamedFamily(state, moved, root, target.name);
  const firstId = await context.counters.take(OBJECT_IDS, objects.length);
  const indexName = following(root.name, target.name);
  context.transaction.add(bringBack(state, source, { objects, firstId, heir: context.owner.id, indexName, notice }));
  return { tag };
}

/** A parent's readers see its children's rows, but not the columns that those add. */
function checkMayCopy({ rights, authority }: NameContext, root: Table, child: Table): void {
  if (child.columns.length === root.columns.length) return;
  if (!(authority.tables.has(child.id) ? rights.readsAll(child) : rights.controls(child)))
    throw permissionDenied(child);
}

/** For a type or a function that has been dropped, and comes back because a table needs it. */
export function checkMayRevive({ rights }: NameContext, listed: Listed): void {
  const owner = kindIn(listed.collection).owner?.(listed.object);
  if (owner !== undefined && !rights.actsAs(owner))
    throw new ColonnadeError('42501', `must be owner of ${labelOfObject(listed)}, which has been dropped`);
}

export interface DatabaseClone {
  readonly name: string;
  readonly source: string;
  readonly moment: number | undefined;
  /** The id of the admin who asks. */
  readonly admin: number;
}

/** It is locked, as any new database is. */
export async function cloneDatabase(
  services: JournalReader & { readonly counters: Counters },
  state: ClusterState,
  { name, source: sourceName, moment, admin }: DatabaseClone,
): Promise<Action[]> {
  checkNewDatabaseName(state, name);
  const today = requireDatabase(state, sourceName);
  const source = moment === undefined ? asItIs(state) : await recall(services, state, today, moment);
  const database = { ...present(source.state.databases.get(today.id)), name, locked: true };
  const notice = (): void => {};
  const objects = withAllNeeded(state, source.state, wholeDatabase(source.state, database), notice);
  const firstId = await services.counters.take(OBJECT_IDS, objects.length);
  return bringBack(state, source, { objects, firstId, heir: admin, notice });
}

/** But for its temporary tables. */
export function wholeDatabase(state: ClusterState, database: Database): Listed[] {
  const temporary = schemasIn(state, database.id).flatMap(({ id, session }) => (session ? [id] : []));
  const leftOut = new Set([...temporary, ...objectsWithin(state, temporary).map(({ object }) => object.id)]);
  const within = objectsWithin(state, [database.id]).filter(({ object }) => !leftOut.has(object.id));
  return [{ collection: 'databases', object: database }, ...within];
}
