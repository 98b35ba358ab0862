import { CATALOG_SCHEMA } from '../names/search-path.ts';
import type { Feature } from '../statements/features.ts';
import { objectsOf } from '../system/postgres/objects.ts';
import { each } from '../system/postgres/relation-facts.ts';
import { POLICY_READERS } from './read.ts';
import { alterPolicy, commentOnPolicy, createPolicy, dropPolicy } from './statements.ts';
import { POLICY_TABLES } from './system-tables.ts';

/** Defines and lists policies. They are applied by `names/relations.ts`, and by the writes. */
export const policies: Feature = {
  statements: {
    createPolicy: { read: POLICY_READERS, writes: true, run: createPolicy },
    alterPolicy: { writes: true, run: alterPolicy },
    dropPolicy: { writes: true, run: dropPolicy },
    commentOnPolicy: { writes: true, run: commentOnPolicy },
  },
  systemTables: { [CATALOG_SCHEMA]: POLICY_TABLES },
  facts: {
    'row security active': (context) => [
      ...each(objectsOf(context).relations, () => false),
      ...each([...context.state.tables.values()], (table) => context.rights.isUnderPolicies(table)),
    ],
  },
};
