import { CATALOG_SCHEMA, INFORMATION_SCHEMA } from '../names/search-path.ts';
import type { Feature } from '../statements/features.ts';
import { alterRoutine, commentOnRoutine, dropRoutine, grantExecute } from './alter.ts';
import { createAggregate, createFunction } from './create.ts';
import { ROUTINE_FACTS } from './facts.ts';
import { ROUTINE_READERS } from './read.ts';
import { STANDARD_ROUTINES } from './standard-tables.ts';
import { ROUTINE_TABLES } from './system-tables.ts';

export const routines: Feature = {
  statements: {
    createFunction: { read: ROUTINE_READERS, writes: true, run: createFunction },
    createAggregate: { writes: true, run: createAggregate },
    alterRoutine: { writes: true, run: alterRoutine },
    dropRoutine: { writes: true, run: dropRoutine },
    commentOnRoutine: { writes: true, run: commentOnRoutine },
    grantExecute: { writes: true, run: grantExecute },
  },
  systemTables: { [CATALOG_SCHEMA]: ROUTINE_TABLES, [INFORMATION_SCHEMA]: STANDARD_ROUTINES },
  facts: ROUTINE_FACTS,
};
