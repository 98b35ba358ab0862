import {
  type CatalogObject,
  type FutureGrant,
  type Grant,
  type Privilege,
  PUBLIC_ROLE,
  put,
  type Schema,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { GrantTarget } from '@colonnade/sql';
import { requireRole, requireSchema } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { type Given, openedBesides } from './dormant-grants.ts';
import { type Grantable, grantablesOf, PRIVILEGES_ON } from './grant-targets.ts';

type FutureTarget = GrantTarget & { readonly kind: 'futureTables' | 'futureSequences' };

export function grant(context: DefinitionContext, statement: StatementOf<'grant'>): Result {
  const { target, revoke } = statement;
  if (target.kind === 'futureTables' || target.kind === 'futureSequences')
    return alterDefaults(context, statement, target);
  const roles = granteesOf(context, statement);
  const objects = grantablesOf(context, target);
  context.transaction.add(
    objects.map(({ collection, object, noun, grants }) =>
      put(collection, { ...object, grants: apply(grants, grantsOn(noun, statement, roles), revoke) } as CatalogObject),
    ),
  );
  const tables = objects.flatMap(({ noun, object }) => (noun === 'table' ? [object as Table] : []));
  if (!revoke && tables.length > 0)
    grantUsage(
      context,
      tables.map(({ schema }) => schema),
      { tables, grants: grantsOn('table', statement, roles) },
    );
  return { tag: revoke ? 'REVOKE' : 'GRANT' };
}

function alterDefaults(context: DefinitionContext, statement: StatementOf<'grant'>, target: FutureTarget): Result {
  const onTables = target.kind === 'futureTables';
  const grants = grantsOn(onTables ? 'table' : 'sequence', statement, granteesOf(context, statement));
  const schemas = target.schemas.map((name) => requireSchema(context, name));
  const future = futureGrants(context, target, schemas, grants);
  const database = present(context.state.databases.get(context.database.id));
  context.transaction.add([
    put('databases', { ...database, futureGrants: apply(database.futureGrants, future, statement.revoke) }),
  ]);
  if (!statement.revoke && onTables)
    grantUsage(
      context,
      schemas.map(({ id }) => id),
      { tables: [], grants },
    );
  return { tag: 'ALTER DEFAULT PRIVILEGES' };
}

function granteesOf(context: NameContext, { grantees }: StatementOf<'grant'>): number[] {
  return grantees.map((name) => (name === 'public' ? PUBLIC_ROLE : requireRole(context, name).id));
}

function grantsOn(noun: Grantable['noun'], { privileges }: StatementOf<'grant'>, roles: readonly number[]): Grant[] {
  const valid: readonly Privilege[] = PRIVILEGES_ON[noun];
  const named = privileges === 'all' ? valid : privileges;
  const invalid = named.find((privilege) => !valid.includes(privilege));
  if (invalid) throw new ColonnadeError('0LP01', `invalid privilege type ${invalid.toUpperCase()} for ${noun}`);
  return roles.flatMap((grantee) => named.map((privilege) => ({ grantee, privilege })));
}

function futureGrants(
  context: NameContext,
  target: FutureTarget,
  schemas: readonly Schema[],
  grants: readonly Grant[],
): FutureGrant[] {
  const creators =
    target.creators.length > 0 ? target.creators.map((name) => requireRole(context, name)) : [context.actor];
  const other = creators.find(({ id }) => !context.rights.actsAs(id));
  if (other) throw new ColonnadeError('42501', `must be member of role "${other.name}"`);
  const places = schemas.length > 0 ? schemas.map(({ id }) => id) : [undefined];
  const on = target.kind === 'futureSequences' ? ('sequences' as const) : undefined;
  return creators.flatMap(({ id: creator }) =>
    places.flatMap((schema) => grants.map((one) => ({ ...one, schema, creator, on }))),
  );
}

/** A grant on a table would be of no use without this, so it comes along if the grantor may give it. */
function grantUsage(context: DefinitionContext, schemas: readonly number[], given: Given): void {
  for (const id of new Set(schemas)) {
    const schema = present(context.state.schemas.get(id));
    if (!context.rights.actsAs(schema.owner)) continue;
    const usage = [...new Set(given.grants.map(({ grantee }) => grantee))].flatMap((grantee) => {
      const other = openedBesides(context.state, schema, grantee, given);
      if (!other) return { grantee, privilege: 'usage' as const };
      context.notices.push(`USAGE on schema "${schema.name}" was not granted, since it would open "${other.name}" too`);
      return [];
    });
    const grants = apply(schema.grants, usage, false);
    // Or else grants on different tables of a schema would conflict.
    if (grants.length > schema.grants.length) context.transaction.add([put('schemas', { ...schema, grants })]);
  }
}

function apply<G extends FutureGrant>(existing: readonly G[], named: readonly G[], revoke: boolean): G[] {
  const keyOf = ({ grantee, privilege, schema, creator, on }: G): string =>
    [grantee, privilege, schema, creator, on].join();
  const result = new Map(existing.map((one) => [keyOf(one), one]));
  for (const one of named) {
    if (revoke) result.delete(keyOf(one));
    else result.set(keyOf(one), one);
  }
  return [...result.values()];
}
