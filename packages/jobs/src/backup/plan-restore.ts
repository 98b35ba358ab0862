// Fits a backup's objects into a cluster's catalog, under new ids. It decides, and changes nothing.

import { isDeepStrictEqual } from 'node:util';
import {
  type Action,
  type CatalogObject,
  type ClusterState,
  kindIn,
  type Listed,
  OBJECT_COLLECTIONS,
  type ObjectCollection,
  objectPutBy,
  objectsOf,
  PUBLIC_ROLE,
  put,
  type Renumbering,
  renumber,
  repeatedNames,
  type Table,
  withActions,
  withFreeIndexNames,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';

const MAX_NAMED = 10;

export interface RestoreRequest {
  readonly all: readonly Listed[];
  /** The same list, unless one table is restored. */
  readonly chosen: readonly Listed[];
  /** An unused id for each that the chosen objects have. */
  readonly freshIds: ReadonlyMap<number, number>;
  /** Owns whatever a role that is not in the cluster owned. */
  readonly admin: number;
}

export interface RestorePlan {
  readonly actions: readonly Action[];
  /** By their ids in the backup. */
  readonly tables: ReadonlyMap<number, Table>;
  readonly notices: readonly string[];
}

export function planRestore(state: ClusterState, request: RestoreRequest): RestorePlan {
  const whole = request.chosen === request.all;
  const { namesakes, renumbering } = match(state, request);
  const plan = { actions: [] as Action[], tables: new Map<number, Table>(), notices: [] as string[] };
  const notice = (text: string): void => void plan.notices.push(text);
  const clashes: string[] = [];
  const keys = new Set<string>();
  for (const { collection, object } of request.chosen) {
    const kind = kindIn(collection);
    const renumbered = renumber(kind.record, object, renumbering);
    const restored = kind.adapt?.(renumbered, state, notice) ?? renumbered;
    const key = `${collection} ${kind.key(restored)}`;
    if (keys.has(key)) throw new ColonnadeError('42P07', `the restore would make ${kind.label(object)} twice`);
    keys.add(key);
    const existing = namesakes.get(object.id);
    // One table goes into the database, schema and whatever else it needs as they are now, but its types must fit its rows.
    if (existing && !whole && collection !== 'tables' && collection !== 'types') continue;
    const standing = existing ? kind.meet?.(existing, restored, state) : restored;
    if (!standing) clashes.push(kind.label(object));
    else if (collection === 'tables') plan.tables.set(object.id, restored as Table);
    else if (standing !== existing) plan.actions.push(put<ObjectCollection>(collection, standing));
    else if (!isDeepStrictEqual(...asStored(existing, restored)))
      notice(`${kind.label(object)} is in the cluster already, and is left as it is`);
  }
  if (clashes.length > 0) throw alreadyThere(clashes, whole);
  const tables = [...plan.tables.values()].map((table) => put('tables', table));
  plan.actions = withFreeIndexNames(state, [...plan.actions, ...tables], notice);
  const added = plan.actions.flatMap(objectPutBy);
  const twins = repeatedNames(objectsOf(withActions(state, plan.actions)), added);
  if (twins.length > 0) throw alreadyThere([...new Set(twins)], whole);
  for (const { collection, object } of request.all) {
    if (collection === 'roles' && request.freshIds.has(object.id) && renumbering.isAbsent(object.id))
      notice(
        `${kindIn(collection).label(object)} is not in the cluster: its grants are left out, and what it owned is yours`,
      );
  }
  return plan;
}

/** Finds the objects that the cluster has by the same names, whose ids the backup's then take. */
function match(
  state: ClusterState,
  { all, chosen, freshIds, admin }: RestoreRequest,
): { namesakes: Map<number, CatalogObject>; renumbering: Renumbering } {
  const namesakes = new Map<number, CatalogObject>();
  const unchosen = new Set(all.map(({ object }) => object.id));
  for (const { object } of chosen) unchosen.delete(object.id);
  const isAbsent = (id: number): boolean => unchosen.has(id) && !namesakes.has(id);
  const roles = new Set(all.flatMap(({ collection, object }) => (collection === 'roles' ? [object.id] : [])));
  // PUBLIC and the predefined roles are the same in every cluster.
  const idFor = (id: number): number =>
    id <= PUBLIC_ROLE
      ? id
      : (namesakes.get(id)?.id ?? (isAbsent(id) && roles.has(id) ? admin : present(freshIds.get(id))));
  for (const collection of OBJECT_COLLECTIONS) {
    const kind = kindIn(collection);
    const existing = new Map([...state[collection].values()].map((object) => [kind.key(object), object]));
    for (const { object } of (collection === 'roles' ? all : chosen).filter((one) => one.collection === collection)) {
      const placed = collection === 'roles' ? object : renumber(kind.record, object, { idFor, isAbsent });
      const namesake = existing.get(kind.key(placed));
      if (namesake) namesakes.set(object.id, namesake);
    }
  }
  return { namesakes, renumbering: { idFor, isAbsent } };
}

/** Without the fields that are undefined. */
function asStored(existing: CatalogObject, restored: CatalogObject): [unknown, unknown] {
  return JSON.parse(JSON.stringify([existing, restored]));
}

function alreadyThere(labels: readonly string[], whole: boolean): ColonnadeError {
  const more = labels.length > MAX_NAMED ? ` and ${labels.length - MAX_NAMED} more` : '';
  return new ColonnadeError('42P07', `the cluster already has ${labels.slice(0, MAX_NAMED).join(', ')}${more}`, {
    detail: 'A restore overwrites nothing, and nothing was restored.',
    hint: whole
      ? 'Restore into a new cluster, or one table at a time with --table.'
      : 'Drop or rename what is in the way, or restore beside it with --into SCHEMA.',
  });
}
