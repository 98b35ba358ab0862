import { bindMoment } from '@colonnade/sql';
import type { Feature } from '../statements/features.ts';
import { cloneTable } from './clone.ts';
import { erase } from './erase.ts';
import { HISTORY } from './listing.ts';
import { setHistory } from './period.ts';
import { undrop } from './undrop.ts';

/** Its readers take forms of VACUUM and ALTER DATABASE, so it comes before the features that read the others. */
export const history: Feature = {
  statements: {
    clone: {
      writes: true,
      bind: (_, { asOf }, binding) => void (asOf && bindMoment(asOf.tree, asOf.text, binding)),
      run: cloneTable,
    },
    undrop: { writes: true, run: undrop },
    setHistory,
    erase,
  },
};

export const historyTables: Feature = { systemTables: { sys: [HISTORY] } };
