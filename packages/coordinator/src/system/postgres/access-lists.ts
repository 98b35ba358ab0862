// Privileges as PostgreSQL lists them.
import {
  DATABASE_GRANTS,
  type Database,
  type DefinedType,
  FIRST_ADMIN,
  PUBLIC_ROLE,
  type Routine,
  SCHEMA_PRIVILEGES,
  type Schema,
  SEQUENCE_PRIVILEGES,
  type Sequence,
  TABLE_PRIVILEGES,
  type Table,
  TYPE_GRANTS,
} from '@colonnade/catalog';
import { nameInAccessList, PRIVILEGE_LETTERS } from '@colonnade/sql';
import { isDumping } from '../../names/remembered.ts';
import type { NameContext } from '../../session/contexts.ts';
import { DATABASE_OWNER } from './oids.ts';

type Given = { readonly grantee: number; readonly privilege: string };

export interface Access {
  readonly owner: number;
  /** All that the owner has. */
  readonly all: readonly string[];
  readonly grants: readonly Given[];
  /** Nothing has been granted or revoked, which PostgreSQL shows as NULL. */
  readonly isDefault?: boolean;
  /** Only who controls the object sees what others have been granted. */
  readonly controls: boolean;
  readonly everyoneFirst?: boolean;
  readonly ownerName?: string | undefined;
}

export function accessToRelation({ rights }: NameContext, object: Table | Sequence): Access {
  const { owner, grants } = object;
  const [all, controls] =
    'kind' in object
      ? [TABLE_PRIVILEGES, rights.controls(object)]
      : [SEQUENCE_PRIVILEGES, rights.controlsSequence(object)];
  return { owner, all, grants, controls, isDefault: grants.length === 0 };
}

/** pg_dump says nothing of the schema `public` only if it has the owner that PostgreSQL gives it. */
export const isFirstPublic = (context: NameContext, { name, owner }: Schema): boolean =>
  isDumping(context) && name === 'public' && owner === FIRST_ADMIN;

export function accessToSchema(context: NameContext, schema: Schema): Access {
  const { owner, grants, name } = schema;
  const ownerName = isFirstPublic(context, schema) ? DATABASE_OWNER.name : undefined;
  const isDefault = grants.length === 0 && name !== 'public';
  return { owner, all: SCHEMA_PRIVILEGES, grants, controls: context.rights.actsAs(owner), isDefault, ownerName };
}

/** Of the kinds that everyone may use at first. */
function openAccess(
  { rights }: NameContext,
  owner: number,
  all: string[],
  grants: readonly Given[] | undefined,
  first: readonly Given[],
): Access {
  return {
    owner,
    all,
    grants: grants ?? first,
    controls: rights.actsAs(owner),
    isDefault: !grants,
    everyoneFirst: true,
  };
}

export const accessToDatabase = (context: NameContext, { owner = FIRST_ADMIN, grants }: Database): Access =>
  openAccess(context, owner, ['create', 'temporary', 'connect'], grants, DATABASE_GRANTS);

export const accessToType = (context: NameContext, { owner, grants }: DefinedType): Access =>
  openAccess(context, owner, ['usage'], grants, TYPE_GRANTS);

export function accessToRoutine(context: NameContext, { owner, grants }: Routine): Access {
  const executes = ({ grantee }: { readonly grantee: number }): Given => ({ grantee, privilege: 'execute' });
  return openAccess(context, owner, ['execute'], grants?.map(executes), [executes({ grantee: PUBLIC_ROLE })]);
}

/** Each role that the user may know of, with its privileges in PostgreSQL's order. */
export function holdersOf({ state, rights }: NameContext, access: Access): { role: number; privileges: string[] }[] {
  const { owner, all, grants, controls, everyoneFirst } = access;
  const others = grants
    .map(({ grantee }) => grantee)
    .filter((role) => role === PUBLIC_ROLE || (state.roles.has(role) && (controls || rights.actsAs(role))));
  const first = everyoneFirst && others[0] === PUBLIC_ROLE ? [PUBLIC_ROLE] : [];
  const has = (role: number, wanted: string): boolean =>
    (role === owner && all.includes(wanted)) ||
    grants.some(({ grantee, privilege }) => grantee === role && privilege === wanted);
  return [...new Set([...first, owner, ...others])]
    .map((role) => ({ role, privileges: Object.keys(PRIVILEGE_LETTERS).filter((name) => has(role, name)) }))
    .filter(({ privileges }) => privileges.length > 0);
}

/** Items of the form `grantee=letters/grantor`. */
export function accessList(context: NameContext, access: Access | undefined): string[] | undefined {
  if (!access || access.isDefault) return undefined;
  const nameOf = (role: number): string =>
    nameInAccessList((role === access.owner && access.ownerName) || (context.state.roles.get(role)?.name ?? ''));
  return holdersOf(context, access).map(
    ({ role, privileges }) =>
      `${nameOf(role)}=${privileges.map((name) => PRIVILEGE_LETTERS[name]).join('')}/${nameOf(access.owner)}`,
  );
}
