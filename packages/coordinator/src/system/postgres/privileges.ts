// The answers of `has_table_privilege` and its kin.
import {
  allRoles,
  type Grant,
  mappingFor,
  oidOf,
  type Privilege,
  PUBLIC_ROLE,
  Rights,
  type Role,
  schemasIn,
  sequencesIn,
  serversIn,
  type Table,
  tablesIn,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { builtinFunctions, builtinRows, indexColumnKey, type SystemCatalog } from '@colonnade/sql';
import { remembered } from '../../names/remembered.ts';
import { mayExecute } from '../../names/routines.ts';
import type { NameContext } from '../../session/contexts.ts';
import { arrayOidOf, typesWithRowsOf } from './defined-types.ts';
import { knowsRole, objectsOf } from './objects.ts';
import { DEFAULT_TABLESPACE_OID, LANGUAGES } from './oids.ts';
import { wrappersOf } from './tables/foreign.ts';

type Kind = Parameters<SystemCatalog['allowed']>[0];

const EVERYONE: Role = { id: PUBLIC_ROLE, name: 'public', login: false, admin: false, memberOf: [] };

export function allowed(context: NameContext, kind: Kind, wanted: string, oid?: number): Map<number, boolean> {
  return remembered(context, `allowed ${kind} ${wanted} ${oid}`, () => {
    const role = oid === undefined ? context.actor : roleToAsk(context, oid);
    const rights = oid === undefined ? context.rights : new Rights(context.authority, role);
    const [privilege = '', option] = wanted.replace(/^temp\b/, 'temporary').split(' ');
    const answers = answersOf(context, kind, { role, rights, privilege: privilege as Privilege });
    return new Map(answers.map(([own, has, mayGrant]) => [own, option ? has && (mayGrant?.() ?? rights.admin) : has]));
  });
}

function roleToAsk(context: NameContext, oid: number): Role {
  const role = oid === 0 ? EVERYONE : allRoles(context.state).find(({ id }) => oidOf(id) === oid);
  if (role && (oid === 0 || knowsRole(context, role.id))) return role;
  throw new ColonnadeError('42501', 'permission denied: only an admin may ask about the privileges of another role');
}

type Answer = readonly [oid: number, has: boolean, mayGrant?: () => boolean];
type Owned = {
  readonly id: number;
  readonly owner?: number | undefined;
  readonly grants?: readonly Partial<Grant>[] | undefined;
};
type Asked = { readonly role: Role; readonly rights: Rights; readonly privilege: Privilege };

/** Also for the objects that the catalogs hide from the user, where the answer is no. */
function answersOf(context: NameContext, kind: Kind, { role, rights, privilege }: Asked): Answer[] {
  const { state, database } = context;
  const { namespaces, tables, indexes } = objectsOf(context);
  const schemas = schemasIn(state, database.id);
  const ids = schemas.map(({ id }) => id);
  const all = (objects: readonly { readonly oid: number }[], has: boolean): Answer[] =>
    objects.map(({ oid }) => [oid, has]);
  const mayGrant = ({ owner = -1, grants = [] }: Owned, column?: number): boolean =>
    rights.actsAs(owner) || rights.hasGrantOption(grants, privilege, column);
  const each = <T extends Owned>(objects: Iterable<T>, has: (object: T) => boolean): Answer[] =>
    [...objects].map((object) => [oidOf(object.id), has(object), () => mayGrant(object)]);
  const granted = (table: Table): number[] => [...new Set(table.grants.flatMap(({ column }) => column ?? []))];
  switch (kind) {
    case 'regrole': {
      const has = (id: number): boolean => (privilege === 'usage' ? rights.actsAs(id) : rights.isMemberOf(id));
      return allRoles(state).map(({ id }) => [oidOf(id), has(id), () => rights.hasAdminOption(id)]);
    }
    // These two answer only where a column has grants of its own.
    case 'column':
      return tablesIn(state, ids).flatMap((table) =>
        granted(table).map(
          (id): Answer => [
            indexColumnKey(oidOf(table.id), id),
            rights.onColumn(table, privilege, id),
            () => mayGrant(table, id),
          ],
        ),
      );
    case 'some column':
      return tablesIn(state, ids)
        .filter((table) => granted(table).length > 0)
        .map((table) => [
          oidOf(table.id),
          rights.onSomeColumn(table, privilege),
          () => granted(table).some((id) => mayGrant(table, id)),
        ]);
    case 'database':
      return each(
        state.databases.values(),
        (one) => (rights.admin || !one.locked) && rights.onDatabase(one, privilege),
      );
    case 'regnamespace':
      return [
        ...all(
          namespaces.filter(({ schema }) => !schema),
          privilege === 'usage',
        ),
        ...each(schemas, (schema) => rights.onSchema(schema, privilege as 'usage')),
      ];
    case 'regclass':
      return [
        ...all(
          tables.filter(({ table }) => !table),
          privilege === 'select',
        ),
        ...indexes.map(({ oid, owner }): Answer => [oid, rights.actsAs(owner), () => true]),
        ...each(sequencesIn(state, ids), (sequence) => rights.onSequence(sequence, privilege)),
        ...each(tablesIn(state, ids), (table) => rights.onTable(table, privilege)),
      ];
    case 'regtype':
      return [
        ...all(builtinRows('pg_type'), true),
        ...typesWithRowsOf(context).flatMap((type) =>
          [oidOf(type.id), arrayOidOf(type)]
            .filter(Boolean)
            .map((oid): Answer => [oid, rights.onType(type), () => mayGrant(type)]),
        ),
      ];
    case 'regprocedure':
      return [
        ...all(builtinFunctions(), true),
        ...each(
          [...state.routines.values()].filter(({ schema }) => ids.includes(schema)),
          (routine) => mayExecute(rights, routine),
        ),
      ];
    case 'server':
      return each(serversIn(state, database.id), (server) => rights.admin || !!mappingFor(server, role.id));
    case 'wrapper':
      return all(wrappersOf(context), rights.admin);
    case 'language':
      return Object.values(LANGUAGES).map((oid) => [oid, rights.admin || oid === LANGUAGES.sql]);
    case 'tablespace':
      return [[DEFAULT_TABLESPACE_OID, rights.admin]];
  }
}
