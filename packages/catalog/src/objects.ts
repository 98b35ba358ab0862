// What can be asked of catalog objects of any kind.
import { type Action, drop } from './entries.ts';
import {
  type Catalog,
  type CatalogObject,
  isObjectCollection,
  kindIn,
  OBJECT_COLLECTIONS,
  type ObjectCollection,
} from './kinds/registry.ts';
import type { Listed } from './listed.ts';
import { idsIn } from './records/object-ids.ts';

export function objectsOf(catalog: Catalog, collections: readonly ObjectCollection[] = OBJECT_COLLECTIONS): Listed[] {
  return collections.flatMap((collection) =>
    [...catalog[collection].values()].map((object) => ({ collection, object })),
  );
}

/** One or none. */
export function objectPutBy(action: Action): Listed[] {
  if (action.kind !== 'put' || !isObjectCollection(action.into)) return [];
  return [{ collection: action.into, object: action.object as CatalogObject }];
}

export function findObject(catalog: Catalog, id: number): Listed | undefined {
  for (const collection of OBJECT_COLLECTIONS) {
    const object = catalog[collection].get(id);
    if (object) return { collection, object };
  }
  return undefined;
}

export function labelOfObject({ collection, object }: Listed): string {
  return kindIn(collection).label(object);
}

/** No two objects have the same. */
export function keyOfObject({ collection, object }: Listed): string {
  return `${collection} ${kindIn(collection).key(object)}`;
}

/** Every id in it, with its own. */
export function referencesOf({ collection, object }: Listed): number[] {
  return idsIn(kindIn(collection).record, object);
}

/** The ids of the objects without which it cannot be. */
export function requiredBy({ collection, object }: Listed): number[] {
  const kind = kindIn(collection);
  return (['container', 'owner', 'partOf', 'needs'] as const).flatMap((relation) => kind[relation]?.(object) ?? []);
}

export function ownedBy(catalog: Catalog, role: number): Listed[] {
  return related(catalog, 'owner', [role]);
}

/** Those that need one of these, and are not among them. */
export function dependentsOf(catalog: Catalog, ids: readonly number[], among = OBJECT_COLLECTIONS): Listed[] {
  const own = new Set(ids);
  return related(catalog, 'needs', ids, among).filter(({ object }) => !own.has(object.id));
}

/** All that is in these databases or schemas, each object before the one that it is in. */
export function objectsWithin(catalog: Catalog, ids: readonly number[]): Listed[] {
  const found = related(catalog, 'container', ids);
  const inner = found.map(({ object }) => object.id);
  return found.length > 0 ? [...objectsWithin(catalog, inner), ...found] : [];
}

export function dropObjects(objects: readonly Listed[]): Action[] {
  return objects.map(({ collection, object }) => drop(collection, object.id));
}

/** Those of `among` that are parts of one of these objects, or of such a part. */
export function partsOf(among: readonly Listed[], ids: ReadonlySet<number>): Listed[] {
  const found = among.filter(({ collection, object }) =>
    kindIn(collection)
      .partOf?.(object)
      .some((id) => ids.has(id)),
  );
  return found.length > 0 ? [...found, ...partsOf(among, new Set(found.map(({ object }) => object.id)))] : [];
}

/** The `sharedNames` of these objects that occur more than once in `among`, which has the objects too. */
export function repeatedNames(among: readonly Listed[], objects: readonly Listed[]): string[] {
  const namesOf = ({ collection, object }: Listed): readonly string[] => kindIn(collection).sharedNames?.(object) ?? [];
  const once = new Set<string>();
  const twice = new Set<string>();
  for (const name of among.flatMap(namesOf)) (once.has(name) ? twice : once).add(name);
  return objects.flatMap(namesOf).filter((name) => twice.has(name));
}

function related(
  catalog: Catalog,
  relation: 'container' | 'owner' | 'needs',
  ids: readonly number[],
  among = OBJECT_COLLECTIONS,
): Listed[] {
  const wanted = new Set<number | undefined>(ids);
  const collections = among.filter((collection) => kindIn(collection)[relation]);
  return objectsOf(catalog, collections).filter(({ collection, object }) =>
    [kindIn(collection)[relation]?.(object)].flat().some((id) => wanted.has(id)),
  );
}
