// Two transactions' definitions conflict if they change one object, if one changes what the other's rely on, or if they
// take one name. All that is known of an object here is what its kind declares.
import {
  type Action,
  type Catalog,
  type CatalogAction,
  type ClusterState,
  findObject,
  isObjectCollection,
  keyOfObject,
  kindIn,
  type Listed,
  labelOfObject,
  type Proposal,
  referencesOf,
  repeatedNames,
  withActions,
} from '@colonnade/catalog';
import { conflict } from './conflict.ts';

/** What refers to one of these needs only that it exists. */
const NAMESPACES: readonly string[] = ['roles', 'databases', 'schemas'];

/** Throws 40001 unless the proposal's definitions can stand beside those that have committed since its snapshot. */
export function checkDefinitions(state: ClusterState, { actions, snapshot }: Proposal): void {
  const changes = actions.filter(isDefinition);
  if (changes.length === 0) return;
  if (changes.some(isExclusive)) throw conflict('the catalog was changed');

  const ours = new Set(changes.map(idChangedBy));
  const theirs = new Set([...state.changedAt].flatMap(([id, version]) => (version > snapshot ? [id] : [])));
  const both = [...ours].find((id) => theirs.has(id));
  if (both !== undefined) throw changed(state, both);

  const after = withActions(state, changes);
  const [own, others] = [standing(after, ours), standing(state, theirs)];
  const stale = own.flatMap((object) => reliedOn(after, object)).find((id) => theirs.has(id));
  if (stale !== undefined) throw changed(state, stale);

  // A part that goes with its whole is in no action.
  const isOurs = (id: number): boolean => ours.has(id) || (!!findObject(state, id) && !findObject(after, id));
  const dependent = others.find((object) => reliedOn(after, object).some(isOurs));
  if (dependent) throw conflict(`${labelOfObject(dependent)} was made to depend on what this one changes`);

  // The proposal's names were free at its snapshot, so only an object that has been defined since can have taken one.
  const keys = new Set(others.map(keyOfObject));
  const twin = own.find((object) => keys.has(keyOfObject(object)));
  const taken = twin ? labelOfObject(twin) : repeatedNames([...own, ...others], own)[0];
  if (taken) throw conflict(`the name of ${taken} was taken`);
}

function isDefinition(action: Action): action is CatalogAction {
  return (
    (action.kind === 'put' && !kindIn(action.into).unseen) || (action.kind === 'drop' && !kindIn(action.from).unseen)
  );
}

function isExclusive(change: CatalogAction): boolean {
  const collection = change.kind === 'put' ? change.into : change.from;
  return !isObjectCollection(collection) || kindIn(collection).exclusive === true;
}

function idChangedBy(change: CatalogAction): number {
  return (change.kind === 'drop' ? change.key : 'id' in change.object && change.object.id) as number;
}

function standing(catalog: Catalog, ids: ReadonlySet<number>): Listed[] {
  return [...ids].flatMap((id) => findObject(catalog, id) ?? []);
}

function changed(state: ClusterState, id: number): Error {
  const found = findObject(state, id);
  return conflict(found ? `${labelOfObject(found)} was changed` : 'a table, schema, role or other object was dropped');
}

/**
 * The objects whose definitions it was checked against, and those that it refers to and `catalog` lacks. A kind that does
 * not say what it `needs` is taken to need all that it refers to.
 */
function reliedOn(catalog: Catalog, listed: Listed): number[] {
  const { collection, object } = listed;
  const kind = kindIn(collection);
  const referred = referencesOf(listed).filter((id) => {
    const other = findObject(catalog, id)?.collection;
    return !other || (!kind.needs && (other === collection || !NAMESPACES.includes(other)));
  });
  const found = new Set([...referred, ...(kind.partOf?.(object) ?? []), ...(kind.needs?.(object) ?? [])]);
  for (const id of found) {
    const needed = findObject(catalog, id);
    for (const next of (needed && kindIn(needed.collection).needs?.(needed.object)) ?? []) found.add(next);
  }
  return [...found];
}
