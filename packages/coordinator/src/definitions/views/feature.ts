import { VIEW_READERS } from '@colonnade/sql';
import type { Feature } from '../../statements/features.ts';
import { alterView } from './alter-view.ts';
import { createView } from './create-view.ts';
import { createMaterializedView, refreshView } from './materialized.ts';

export const views: Feature = {
  statements: {
    createView: { read: VIEW_READERS, writes: true, run: createView },
    alterView: { writes: true, run: alterView },
    createMaterializedView: { writes: true, run: createMaterializedView },
    refreshView: { writes: true, run: refreshView },
  },
};
