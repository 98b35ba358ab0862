import type { Feature } from '../statements/features.ts';
import { relabel } from './namespaces.ts';
import { dropOwned, reassignOwned } from './owned.ts';
import { OWNERSHIP_READERS } from './read.ts';
import { relabelRelation } from './relations.ts';

/** RENAME, SET SCHEMA and OWNER TO, for the kinds that have no ALTER of their own to do it. */
export const ownership: Feature = {
  statements: {
    relabelRelation: { read: OWNERSHIP_READERS, writes: true, run: relabelRelation },
    relabel: { writes: true, run: relabel },
    reassignOwned: { writes: true, run: reassignOwned },
    dropOwned: { writes: true, run: dropOwned },
  },
};
