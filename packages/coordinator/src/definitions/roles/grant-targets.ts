// The objects that a GRANT or a REVOKE names, on each of which the user must have some privilege.
import {
  DATABASE_GRANTS,
  type Database,
  type DefinedType,
  type Grant,
  type Listed,
  type Privilege,
  SCHEMA_PRIVILEGES,
  type Schema,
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
import { lookUpSequence, requireSchema, tableNamed } from '../../names/lookup.ts';
import { requireSequence } from '../../names/sequences.ts';
import { requireDefinedType } from '../../names/types.ts';
import { requireDatabase } from '../../session/caller.ts';
import type { NameContext } from '../../session/contexts.ts';
import type { Granted } from './grant-options.ts';

/** By what a message calls the object. */
export const PRIVILEGES_ON = {
  table: TABLE_PRIVILEGES,
  sequence: SEQUENCE_PRIVILEGES,
  schema: SCHEMA_PRIVILEGES,
  type: ['usage'],
  database: ['create', 'connect', 'temporary'],
} satisfies Record<string, readonly Privilege[]>;

export interface Grantable extends Listed, Granted<Grant> {
  readonly noun: keyof typeof PRIVILEGES_ON;
}

export function grantablesOf(context: NameContext, target: GrantTarget): Grantable[] {
  const { state, rights } = context;
  const grantable = (
    noun: Grantable['noun'],
    object: Table | Sequence | Schema | DefinedType | Database,
    grants: readonly Grant[],
    { isUsable, controls = rights.actsAs(object.owner ?? -1) }: { isUsable: boolean; controls?: boolean },
  ): Grantable => {
    const { name, owner } = object;
    if (isUsable) return { collection: `${noun}s`, noun, object, name, owner, controls, grants };
    throw new ColonnadeError('42501', `permission denied for ${noun} ${name}`);
  };
  const table = (own: Table): Grantable =>
    grantable('table', own, own.grants, { isUsable: rights.onTable(own), controls: rights.controls(own) });
  const sequence = (own: Sequence): Grantable =>
    grantable('sequence', own, own.grants, {
      isUsable: rights.onSequence(own),
      controls: rights.controlsSequence(own),
    });
  const schemas = 'schemas' in target ? target.schemas.map((name) => requireSchema(context, name)) : [];
  const within = schemas.map(({ id }) => id);
  switch (target.kind) {
    case 'tables':
      return target.names.map((name) => {
        const found = lookUpSequence(context, name);
        return found ? sequence(found) : table(tableNamed(context, name));
      });
    case 'sequences':
      return target.names.map((name) => sequence(requireSequence(context, name)));
    case 'allTables':
      return tablesIn(state, within).map(table);
    case 'allSequences':
      return sequencesIn(state, within).map(sequence);
    case 'schemas':
      return schemas.map((own) =>
        grantable('schema', own, own.grants, {
          isUsable: rights.onSchema(own, 'usage') || rights.onSchema(own, 'create'),
        }),
      );
    case 'types':
    case 'domains':
      return target.names
        .map((name) => requireDefinedType(context, name, target.kind === 'domains'))
        .map((own) => grantable('type', own, own.grants ?? TYPE_GRANTS, { isUsable: rights.onType(own) }));
    case 'databases':
      return target.databases.map((name) => {
        const own = requireDatabase(state, name);
        const isUsable = PRIVILEGES_ON.database.some((privilege) => rights.onDatabase(own, privilege));
        return grantable('database', own, own.grants ?? DATABASE_GRANTS, { isUsable });
      });
    default:
      return [];
  }
}
