// Privileges as PostgreSQL lists them.
import {
  DATABASE_GRANTS,
  type Database,
  type DefinedType,
  FIRST_ADMIN,
  type Grant,
  PUBLIC_ROLE,
  type Routine,
  roleWithId,
  SCHEMA_PRIVILEGES,
  type Schema,
  SEQUENCE_PRIVILEGES,
  type Sequence,
  TABLE_PRIVILEGES,
  type Table,
  TYPE_GRANTS,
} from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import { nameInAccessList, PRIVILEGE_LETTERS } from '@colonnade/sql';
import { isDumping } from '../../names/remembered.ts';
import type { NameContext } from '../../session/contexts.ts';
import { DATABASE_OWNER } from './oids.ts';

type Given = Omit<Grant, 'privilege'> & { readonly privilege: string };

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
  const { owner } = object;
  const grants = object.grants.filter(({ column }) => column === undefined);
  const [all, controls] =
    'kind' in object
      ? [TABLE_PRIVILEGES, rights.controls(object)]
      : [SEQUENCE_PRIVILEGES, rights.controlsSequence(object)];
  return { owner, all, grants, controls, isDefault: grants.length === 0 };
}

/** Only what has been granted on the column itself. */
export function accessToColumn({ rights }: NameContext, table: Table, id: number): Access {
  const grants = table.grants.filter(({ column }) => column === id);
  return { owner: table.owner, all: [], grants, controls: rights.controls(table), isDefault: grants.length === 0 };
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
  const executes = (grant: Omit<Given, 'privilege'>): Given => ({ ...grant, privilege: 'execute' });
  return openAccess(context, owner, ['execute'], grants?.map(executes), [executes({ grantee: PUBLIC_ROLE })]);
}

interface Holder {
  readonly role: number;
  readonly grantor: number;
  readonly privileges: readonly { readonly name: string; readonly grantable: boolean }[];
}

/** What each role has from each grantor, in PostgreSQL's order, as far as the user may know of it. */
export function holdersOf({ state, rights }: NameContext, access: Access): Holder[] {
  const { owner, all, grants, controls, everyoneFirst } = access;
  const isShown = ({ grantee, grantor }: Given): boolean =>
    grantee === PUBLIC_ROLE ||
    (!!roleWithId(state, grantee) &&
      (controls || rights.actsAs(grantee) || (grantor !== undefined && rights.actsAs(grantor))));
  const others = grants.filter(isShown);
  const first = everyoneFirst && others[0]?.grantee === PUBLIC_ROLE ? [others[0]] : [];
  const listed: Given[] = [...first, ...all.map((privilege) => ({ grantee: owner, privilege })), ...others];
  return [...groupBy(listed, ({ grantee, grantor = owner }) => `${grantee} ${grantor}`).values()].map((own) => {
    const { grantee: role, grantor = owner } = present(own[0]);
    const privileges = Object.keys(PRIVILEGE_LETTERS).flatMap((name) => {
      const held = own.filter(({ privilege }) => privilege === name);
      return held.length > 0 ? { name, grantable: held.some(({ grantable }) => grantable) } : [];
    });
    return { role, grantor, privileges };
  });
}

/** Items of the form `grantee=letters/grantor`. */
export function accessList(context: NameContext, access: Access | undefined): string[] | undefined {
  if (!access || access.isDefault) return undefined;
  const nameOf = (role: number): string =>
    nameInAccessList((role === access.owner && access.ownerName) || (roleWithId(context.state, role)?.name ?? ''));
  return holdersOf(context, access).map(({ role, grantor, privileges }) => {
    const letters = privileges.map(({ name, grantable }) => `${PRIVILEGE_LETTERS[name]}${grantable ? '*' : ''}`);
    return `${nameOf(role)}=${letters.join('')}/${nameOf(grantor)}`;
  });
}
