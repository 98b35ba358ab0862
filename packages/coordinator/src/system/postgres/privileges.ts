// Privileges as PostgreSQL lists them and tests for them.

import {
  oidOf,
  type Privilege,
  PUBLIC_ROLE,
  Rights,
  type Schema,
  type Sequence,
  schemasIn,
  sequencesIn,
  type Table,
  tablesIn,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { type ObjectKind, quoteIdentifier } from '@colonnade/sql';
import type { NameContext } from '../../session/contexts.ts';
import { objectsOf } from './objects.ts';

type Letters = Readonly<Record<string, string>>;

const TABLE_LETTERS: Letters = {
  insert: 'a',
  select: 'r',
  update: 'w',
  delete: 'd',
  truncate: 'D',
  references: 'x',
  trigger: 't',
};
const SEQUENCE_LETTERS: Letters = { select: 'r', update: 'w', usage: 'U' };
const SCHEMA_LETTERS: Letters = { usage: 'U', create: 'C' };
const PRIVILEGES: Record<ObjectKind, readonly string[]> = {
  regclass: [...Object.keys(TABLE_LETTERS), 'usage'],
  regnamespace: Object.keys(SCHEMA_LETTERS),
  regrole: ['member', 'usage'],
  database: ['create', 'connect', 'temporary', 'temp'],
};

/** Items of the form `grantee=letters/grantor`. Only who controls the object sees what others have been granted. */
export function accessList(
  { state, rights }: NameContext,
  object: Table | Sequence | Schema | undefined,
): string[] | undefined {
  if (!object || object.grants.length === 0) return undefined;
  const { owner, grants } = object;
  const [letters, controls] =
    'kind' in object
      ? [TABLE_LETTERS, rights.controls(object)]
      : 'run' in object
        ? [SEQUENCE_LETTERS, rights.controlsSequence(object)]
        : [SCHEMA_LETTERS, rights.actsAs(owner)];
  const nameOf = (role: number): string => {
    const name = state.roles.get(role)?.name ?? '';
    return /^\w*$/.test(name) ? name : quoteIdentifier(name);
  };
  const others = grants
    .map(({ grantee }) => grantee)
    .filter((role) => role === PUBLIC_ROLE || (state.roles.has(role) && (controls || rights.actsAs(role))));
  return [...new Set([owner, ...others])].map((role) => {
    const held = Object.entries(letters).filter(
      ([name]) => role === owner || grants.some(({ grantee, privilege }) => grantee === role && privilege === name),
    );
    return `${nameOf(role)}=${held.map(([, letter]) => letter).join('')}/${nameOf(owner)}`;
  });
}

export function allowed(
  context: NameContext,
  kind: ObjectKind,
  privileges: readonly string[],
  role?: number,
): Map<number, boolean> {
  const unknown = privileges.find((privilege) => !PRIVILEGES[kind].includes(privilege));
  if (unknown !== undefined) throw new ColonnadeError('22023', `unrecognized privilege type: "${unknown}"`);
  const rights = role === undefined ? context.rights : rightsOf(context, role);
  return new Map(testsOf(context, kind, rights).map(([oid, test]) => [oid, privileges.some(test)]));
}

function rightsOf({ state, rights }: NameContext, oid: number): Rights {
  const role = [...state.roles.values()].find(({ id }) => oidOf(id) === oid);
  if (role && rights.actsAs(role.id)) return new Rights(state, role);
  throw new ColonnadeError('42501', 'permission denied: only an admin may ask about the privileges of another role');
}

type Test = readonly [oid: number, has: (privilege: string) => boolean];

/** Also for the objects that the catalogs hide from the user, where the answer is no. */
function testsOf(context: NameContext, kind: ObjectKind, rights: Rights): Test[] {
  const { state, database } = context;
  const { namespaces, tables } = objectsOf(context);
  if (kind === 'regrole') return [...state.roles.keys()].map((id) => [oidOf(id), () => rights.actsAs(id)]);
  if (kind === 'database') {
    return [...state.databases.values()].map((one) => [
      oidOf(one.id),
      (privilege) =>
        (rights.admin || !one.locked) &&
        rights.onDatabase(one, privilege === 'temp' ? 'temporary' : (privilege as Privilege)),
    ]);
  }
  const schemas = schemasIn(state, database.id);
  if (kind === 'regnamespace') {
    return [
      ...namespaces.filter(({ schema }) => !schema).map(({ oid }): Test => [oid, (wanted) => wanted === 'usage']),
      ...schemas.map((schema): Test => [oidOf(schema.id), (wanted) => rights.onSchema(schema, wanted as 'usage')]),
    ];
  }
  const ids = schemas.map(({ id }) => id);
  return [
    ...tables.filter(({ table }) => !table).map(({ oid }): Test => [oid, (wanted) => wanted === 'select']),
    ...sequencesIn(state, ids).map(
      (sequence): Test => [oidOf(sequence.id), (wanted) => rights.onSequence(sequence, wanted as Privilege)],
    ),
    ...tablesIn(state, ids).map(
      (table): Test => [oidOf(table.id), (wanted) => rights.onTable(table, wanted as Privilege)],
    ),
  ];
}
