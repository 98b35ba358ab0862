import { isDeepStrictEqual } from 'node:util';
import {
  type CatalogObject,
  COLUMN_PRIVILEGES,
  type FutureGrant,
  type Grant,
  type Privilege,
  put,
  type Schema,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { GrantClauses, GrantTarget } from '@colonnade/sql';
import { granteeNamed, requireColumn, requireRole, requireSchema } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { type Given, openedBesides } from './dormant-grants.ts';
import { checkClauses, regrant } from './grant-options.ts';
import { type Grantable, grantablesOf, PRIVILEGES_ON } from './grant-targets.ts';
import { requireMembership } from './owners.ts';

type FutureTarget = GrantTarget & { readonly kind: 'futureTables' | 'futureSequences' };

export function grant(context: DefinitionContext, statement: StatementOf<'grant'>): Result {
  const { target, revoke } = statement;
  checkClauses(context, statement);
  if (target.kind === 'futureTables' || target.kind === 'futureSequences')
    return alterDefaults(context, statement, target);
  const roles = granteesOf(context, statement);
  const given = new Map<number, readonly Grant[]>();
  const schemas: number[] = [];
  for (const one of grantablesOf(context, target)) {
    const { collection, object, noun } = one;
    const table = noun === 'table' ? (object as Table) : undefined;
    const named = grantsOn(noun, statement, roles, table);
    const grants = regrant(context, one, named, statement);
    if (one.controls || !isDeepStrictEqual(grants, one.grants))
      context.transaction.add([put(collection, { ...object, grants } as CatalogObject)]);
    if (revoke || !table) continue;
    given.set(table.id, named);
    schemas.push(table.schema);
  }
  grantUsage(context, schemas, roles, given);
  return { tag: revoke ? 'REVOKE' : 'GRANT' };
}

function alterDefaults(context: DefinitionContext, statement: StatementOf<'grant'>, target: FutureTarget): Result {
  const onTables = target.kind === 'futureTables';
  const roles = granteesOf(context, statement);
  const grants = grantsOn(onTables ? 'table' : 'sequence', statement, roles);
  const schemas = target.schemas.map((name) => requireSchema(context, name));
  const future = futureGrants(context, target, schemas, grants);
  const database = present(context.state.databases.get(context.database.id));
  context.transaction.add([
    put('databases', { ...database, futureGrants: apply(database.futureGrants, future, statement) }),
  ]);
  if (!statement.revoke && onTables)
    grantUsage(
      context,
      schemas.map(({ id }) => id),
      roles,
      new Map(),
    );
  return { tag: 'ALTER DEFAULT PRIVILEGES' };
}

function granteesOf(context: NameContext, { grantees }: StatementOf<'grant'>): number[] {
  return grantees.map((name) => granteeNamed(context, name));
}

function grantsOn(
  noun: Grantable['noun'],
  { privileges }: StatementOf<'grant'>,
  roles: readonly number[],
  table?: Table,
): Grant[] {
  const named = privileges.flatMap(({ privilege, columns }): Omit<Grant, 'grantee'>[] => {
    const valid: readonly Privilege[] = columns ? COLUMN_PRIVILEGES : PRIVILEGES_ON[noun];
    if (privilege !== 'all' && !valid.includes(privilege))
      throw new ColonnadeError(
        '0LP01',
        `invalid privilege type ${privilege.toUpperCase()} for ${columns ? 'column' : noun}`,
      );
    const meant = privilege === 'all' ? valid : [privilege];
    if (!columns) return meant.map((own) => ({ privilege: own }));
    if (!table) throw new ColonnadeError('0LP01', 'column privileges are only valid for relations');
    return columns.flatMap((name) => meant.map((own) => ({ privilege: own, column: requireColumn(table, name).id })));
  });
  return roles.flatMap((grantee) => named.map((one) => ({ grantee, ...one })));
}

function futureGrants(
  context: NameContext,
  target: FutureTarget,
  schemas: readonly Schema[],
  grants: readonly Grant[],
): FutureGrant[] {
  const named = target.creators.map((name) => requireMembership(context, requireRole(context, name)));
  const creators = named.length > 0 ? named : [context.actor];
  const places = schemas.length > 0 ? schemas.map(({ id }) => id) : [undefined];
  const on = target.kind === 'futureSequences' ? ('sequences' as const) : undefined;
  return creators.flatMap(({ id: creator }) =>
    places.flatMap((schema) => grants.map((one) => ({ ...one, schema, creator, on }))),
  );
}

/** A grant on a table would be of no use without this, so it comes along if the grantor may give it. */
function grantUsage(
  context: DefinitionContext,
  schemas: readonly number[],
  roles: readonly number[],
  given: Given,
): void {
  for (const id of new Set(schemas)) {
    const schema = present(context.state.schemas.get(id));
    if (!context.rights.actsAs(schema.owner)) continue;
    const usage = [...new Set(roles)].flatMap((grantee) => {
      const other = openedBesides(context.state, schema, grantee, given);
      if (!other) return { grantee, privilege: 'usage' as const };
      context.notices.push(`USAGE on schema "${schema.name}" was not granted, since it would open "${other.name}" too`);
      return [];
    });
    const isNew = ({ grantee }: Grant): boolean =>
      !schema.grants.some((held) => held.grantee === grantee && held.privilege === 'usage');
    const grants = [...schema.grants, ...usage.filter(isNew)];
    // Or else grants on different tables of a schema would conflict.
    if (grants.length > schema.grants.length) context.transaction.add([put('schemas', { ...schema, grants })]);
  }
}

function apply(
  existing: readonly FutureGrant[],
  named: readonly FutureGrant[],
  { revoke, option }: GrantClauses,
): FutureGrant[] {
  const keyOf = ({ grantee, privilege, schema, creator, on }: FutureGrant): string =>
    [grantee, privilege, schema, creator, on].join();
  const result = new Map(existing.map((one) => [keyOf(one), one]));
  for (const one of named) {
    const key = keyOf(one);
    if (!revoke) result.set(key, option ? { ...one, grantable: true } : (result.get(key) ?? one));
    else if (!option) result.delete(key);
    else if (result.has(key)) result.set(key, one);
  }
  return [...result.values()];
}
