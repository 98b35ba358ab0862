import { type Database, databaseRecord, FIRST_ADMIN, type Schema, schemaRecord } from '../cluster.ts';
import { schemasIn, tablesIn } from '../lookup.ts';
import { inDatabase, type ObjectKind } from './kind.ts';

export const databases: ObjectKind<Database> = {
  record: databaseRecord,
  label: ({ name }) => `database "${name}"`,
  key: ({ name }) => name,
  owner: ({ owner }) => owner,
  meet(existing, restored, state) {
    const schemas = schemasIn(state, existing.id).map(({ id }) => id);
    const unused = existing.futureGrants.length === 0 && tablesIn(state, schemas).length === 0;
    if (unused) return { ...restored, locked: existing.locked || restored.locked };
    return existing.collation === restored.collation ? existing : undefined;
  },
};

export const schemas: ObjectKind<Schema> = {
  record: schemaRecord,
  ...inDatabase('schema'),
  owner: ({ owner, session }) => (session ? undefined : owner),
  meet: (existing, restored, state) =>
    existing.owner === FIRST_ADMIN && tablesIn(state, [existing.id]).length === 0 ? restored : existing,
};
