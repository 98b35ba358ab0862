import { z } from 'zod';
import { type CatalogObject, kindIn, OBJECT_COLLECTIONS, type ObjectCollection } from './kinds/registry.ts';
import { oneOf } from './records/fields.ts';

/** A catalog object of any kind. */
export interface Listed {
  readonly collection: ObjectCollection;
  readonly object: CatalogObject;
}

/** As a backup and the journal have it. */
export const listedRecord = oneOf<Listed>(
  'collection',
  OBJECT_COLLECTIONS.map((collection) =>
    z.object({ collection: z.literal(collection), object: kindIn(collection).record }),
  ),
);
