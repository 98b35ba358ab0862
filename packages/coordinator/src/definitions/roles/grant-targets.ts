// The objects that a GRANT or a REVOKE names, each of which the user must control.
import {
  DATABASE_GRANTS,
  type Grant,
  type Listed,
  type Privilege,
  SCHEMA_PRIVILEGES,
  SEQUENCE_PRIVILEGES,
  type Sequence,
  sequencesIn,
  TABLE_PRIVILEGES,
  type Table,
  TYPE_GRANTS,
  tablesIn,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { GrantTarget } from '@colonnade/sql';
import {
  lookUpSequence,
  requireControl,
  requireSchema,
  requireSchemaControl,
  requireTable,
} from '../../names/lookup.ts';
import { requireSequence, requireSequenceControl } from '../../names/sequences.ts';
import { requireOwnType } from '../../names/types.ts';
import { requireDatabase } from '../../session/caller.ts';
import type { NameContext } from '../../session/contexts.ts';

/** By what a message calls the object. */
export const PRIVILEGES_ON = {
  table: TABLE_PRIVILEGES,
  sequence: SEQUENCE_PRIVILEGES,
  schema: SCHEMA_PRIVILEGES,
  type: ['usage'],
  database: ['create', 'connect', 'temporary'],
} satisfies Record<string, readonly Privilege[]>;

export interface Grantable extends Listed {
  readonly noun: keyof typeof PRIVILEGES_ON;
  readonly grants: readonly Grant[];
}

export function grantablesOf(context: NameContext, target: GrantTarget): Grantable[] {
  const { state, rights } = context;
  const table = (object: Table): Grantable => {
    requireControl(context, object);
    return { collection: 'tables', noun: 'table', object, grants: object.grants };
  };
  const sequence = (object: Sequence): Grantable => {
    requireSequenceControl(context, object);
    return { collection: 'sequences', noun: 'sequence', object, grants: object.grants };
  };
  const schemas = 'schemas' in target ? target.schemas.map((name) => requireSchema(context, name)) : [];
  const within = schemas.map(({ id }) => id);
  switch (target.kind) {
    case 'tables':
      return target.names.map((name) => {
        const found = lookUpSequence(context, name);
        return found ? sequence(found) : table(requireTable(context, name, 'control'));
      });
    case 'sequences':
      return target.names.map((name) => sequence(requireSequence(context, name)));
    case 'allTables':
      return tablesIn(state, within).map(table);
    case 'allSequences':
      return sequencesIn(state, within).map(sequence);
    case 'schemas':
      for (const schema of schemas) requireSchemaControl(context, schema);
      return schemas.map((object) => ({ collection: 'schemas', noun: 'schema', object, grants: object.grants }));
    case 'types':
    case 'domains':
      return target.names
        .map((name) => requireOwnType(context, name, target.kind === 'domains'))
        .map((object) => ({ collection: 'types', noun: 'type', object, grants: object.grants ?? TYPE_GRANTS }));
    case 'databases':
      return target.databases.map((name) => {
        const object = requireDatabase(state, name);
        if (!rights.actsAs(object.owner ?? -1)) throw new ColonnadeError('42501', `must be owner of database ${name}`);
        return { collection: 'databases', noun: 'database', object, grants: object.grants ?? DATABASE_GRANTS };
      });
    default:
      return [];
  }
}
