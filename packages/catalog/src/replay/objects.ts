// What actions do to the catalog.

import type { CatalogAction } from '../entries.ts';
import {
  type CatalogObject,
  type Collection,
  isObjectCollection,
  kindIn,
  OBJECT_COLLECTIONS,
} from '../kinds/registry.ts';
import { uncover, uncoverRedefined } from './covers.ts';
import type { Draft } from './draft.ts';
import { noteObject, noteProgress } from './past-objects.ts';

export function applyToCatalog(draft: Draft, action: CatalogAction): void {
  const collection = action.kind === 'put' ? action.into : action.from;
  if (action.kind === 'put') {
    const key = action.into === 'nodes' ? action.object.name : action.object.id;
    const redefined = isObjectCollection(collection) && draft.map(collection).has(key);
    if (isObjectCollection(collection)) noteObject(draft, collection, key as number, action.object as CatalogObject);
    if (action.into === 'tables') uncoverRedefined(draft, action.object);
    draft.map(collection).set(key, action.object);
    if (isObjectCollection(collection)) draft.map('changedAt').set(key, draft.state.version);
    kindIn(collection).afterPut?.(draft, action.object);
    if (redefined) dropMisfits(draft, key as number);
  } else {
    remove(draft, collection, action.key);
  }
  if (!kindIn(collection).unseen) draft.state.catalogVersion = draft.state.version;
}

/** Drops the parts of what an entry has dropped. It looks once for each entry, as one may drop thousands of tables. */
export function dropParts(draft: Draft): void {
  while (draft.dropped.length > 0) {
    const gone = new Set(draft.dropped.splice(0));
    for (const collection of OBJECT_COLLECTIONS) {
      const kind = kindIn(collection);
      for (const object of kind.partOf ? draft.state[collection].values() : [])
        if (kind.partOf?.(object).some((id) => gone.has(id))) remove(draft, collection, object.id);
    }
  }
}

/** At once, since a later action of the entry may bring back a name that this one has taken away. */
function dropMisfits(draft: Draft, whole: number): void {
  for (const collection of OBJECT_COLLECTIONS) {
    const kind = kindIn(collection);
    for (const object of kind.fits ? draft.state[collection].values() : [])
      if (kind.partOf?.(object).includes(whole) && !kind.fits?.(object, draft.state))
        remove(draft, collection, object.id);
  }
}

function remove(draft: Draft, collection: Collection, key: string | number): void {
  if (isObjectCollection(collection)) noteObject(draft, collection, key as number);
  if (collection === 'subscriptions') noteProgress(draft, key as number);
  if (collection === 'tables') uncover(draft, key as number);
  draft.map(collection).delete(key);
  kindIn(collection).afterDrop?.(draft, key);
  if (!isObjectCollection(collection)) return;
  draft.dropped.push(key as number);
  draft.map('changedAt').set(key, draft.state.version);
}
