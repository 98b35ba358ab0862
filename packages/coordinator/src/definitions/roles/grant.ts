import {
  type FutureGrant,
  type Grant,
  PUBLIC_ROLE,
  put,
  SCHEMA_PRIVILEGES,
  type Schema,
  TABLE_PRIVILEGES,
  type Table,
  tablesIn,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { GrantTarget } from '@colonnade/sql';
import { requireControl, requireRole, requireSchema, requireSchemaControl, requireTable } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { type Given, openedBesides } from './dormant-grants.ts';

export function grant(context: DefinitionContext, statement: StatementOf<'grant'>): Result {
  const { target, revoke } = statement;
  const grants = grantsOf(context, statement);
  const schemas = target.kind === 'tables' ? [] : target.schemas.map((name) => requireSchema(context, name));
  if (target.kind === 'schemas') {
    for (const schema of schemas) requireSchemaControl(context, schema);
    context.transaction.add(
      schemas.map((schema) => put('schemas', { ...schema, grants: apply(schema.grants, grants, revoke) })),
    );
  } else if (target.kind === 'futureTables') {
    const future = futureGrants(context, target, schemas, grants);
    const database = present(context.state.databases.get(context.database.id));
    context.transaction.add([
      put('databases', { ...database, futureGrants: apply(database.futureGrants, future, revoke) }),
    ]);
    if (!revoke)
      grantUsage(
        context,
        schemas.map(({ id }) => id),
        { tables: [], grants },
      );
    return { tag: 'ALTER DEFAULT PRIVILEGES' };
  } else {
    const tables = tablesOf(context, target, schemas);
    context.transaction.add(
      tables.map((table) => put('tables', { ...table, grants: apply(table.grants, grants, revoke) })),
    );
    if (!revoke)
      grantUsage(
        context,
        tables.map(({ schema }) => schema),
        { tables, grants },
      );
  }
  return { tag: revoke ? 'REVOKE' : 'GRANT' };
}

function grantsOf(context: NameContext, { privileges, target, grantees }: StatementOf<'grant'>): Grant[] {
  const valid = target.kind === 'schemas' ? SCHEMA_PRIVILEGES : TABLE_PRIVILEGES;
  const named = privileges === 'all' ? valid : privileges;
  const invalid = named.find((privilege) => !valid.includes(privilege));
  if (invalid) {
    throw new ColonnadeError(
      '0LP01',
      `invalid privilege type ${invalid.toUpperCase()} for ${target.kind === 'schemas' ? 'schema' : 'table'}`,
    );
  }
  const roles = grantees.map((name) => (name === 'public' ? PUBLIC_ROLE : requireRole(context, name).id));
  return roles.flatMap((grantee) => named.map((privilege) => ({ grantee, privilege })));
}

function tablesOf(context: NameContext, target: GrantTarget, schemas: readonly Schema[]): Table[] {
  if (target.kind === 'tables') return target.names.map((name) => requireTable(context, name, 'control'));
  const tables = tablesIn(
    context.state,
    schemas.map(({ id }) => id),
  );
  for (const table of tables) requireControl(context, table);
  return tables;
}

function futureGrants(
  context: NameContext,
  target: GrantTarget & { kind: 'futureTables' },
  schemas: readonly Schema[],
  grants: readonly Grant[],
): FutureGrant[] {
  const creators =
    target.creators.length > 0 ? target.creators.map((name) => requireRole(context, name)) : [context.actor];
  const other = creators.find(({ id }) => !context.rights.actsAs(id));
  if (other) throw new ColonnadeError('42501', `must be member of role "${other.name}"`);
  const places = schemas.length > 0 ? schemas.map(({ id }) => id) : [undefined];
  return creators.flatMap(({ id: creator }) =>
    places.flatMap((schema) => grants.map((one) => ({ ...one, schema, creator }))),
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
  const keyOf = ({ grantee, privilege, schema, creator }: G): string => [grantee, privilege, schema, creator].join();
  const result = new Map(existing.map((one) => [keyOf(one), one]));
  for (const one of named) {
    if (revoke) result.delete(keyOf(one));
    else result.set(keyOf(one), one);
  }
  return [...result.values()];
}
