import { drop, PUBLIC_ROLE, policiesOf, put, type RowPolicy, type StoredQuery, type Table } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { quoteIdentifier, withoutPosition } from '@colonnade/sql';
import { setComment } from '../comments/feature.ts';
import { requireTakesPolicies } from '../definitions/tables/row-security.ts';
import { bindText, describeQuery } from '../definitions/views/describe-query.ts';
import { granteeNamed, lookUpTable, missing, requireTable, schemaOf, written } from '../names/lookup.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import type { PolicyClauses, PolicyName } from './read.ts';

export async function createPolicy(context: WriteContext, statement: StatementOf<'createPolicy'>): Promise<Result> {
  const { name, command, restrictive } = statement;
  const table = requireTakesPolicies(requireTable(context, statement.table, 'control'));
  const bare = { id: await context.newId(), table: table.id, name, command, restrictive, roles: [PUBLIC_ROLE] };
  const policy = withClauses(context, table, bare, statement);
  checkFreeName(context, table, name);
  context.transaction.add([put('rowPolicies', policy)]);
  return { tag: 'CREATE POLICY' };
}

export function alterPolicy(context: WriteContext, statement: StatementOf<'alterPolicy'>): Result {
  const table = requireTakesPolicies(requireTable(context, statement.table, 'control'));
  if (statement.rename !== undefined) checkFreeName(context, table, statement.rename);
  const policy = withClauses(context, table, requirePolicy(context, statement), statement);
  context.transaction.add([put('rowPolicies', { ...policy, name: statement.rename ?? policy.name })]);
  return { tag: 'ALTER POLICY' };
}

export function dropPolicy(context: DefinitionContext, statement: StatementOf<'dropPolicy'>): Result {
  const table = lookUpTable(context, statement.table);
  if (statement.ifExists && !(table && findPolicy(context, table, statement.name)))
    missing(context, true, '42704', `policy "${statement.name}" for relation "${written(statement.table)}"`);
  else context.transaction.add([drop('rowPolicies', requirePolicy(context, statement).id)]);
  return { tag: 'DROP POLICY' };
}

export async function commentOnPolicy(
  context: DefinitionContext,
  statement: StatementOf<'commentOnPolicy'>,
): Promise<Result> {
  await setComment(context, { on: requirePolicy(context, statement).id }, statement.text);
  return { tag: 'COMMENT' };
}

const findPolicy = ({ state }: NameContext, table: Table, name: string): RowPolicy | undefined =>
  policiesOf(state, table.id).find((policy) => policy.name === name);

function requirePolicy(context: NameContext, { name, table: named }: PolicyName): RowPolicy {
  const table = requireTable(context, named, 'control');
  const policy = findPolicy(context, table, name);
  if (policy) return policy;
  throw new ColonnadeError('42704', `policy "${name}" for table "${table.name}" does not exist`);
}

function checkFreeName(context: NameContext, table: Table, name: string): void {
  if (findPolicy(context, table, name))
    throw new ColonnadeError('42710', `policy "${name}" for table "${table.name}" already exists`);
}

function withClauses(context: WriteContext, table: Table, old: RowPolicy, clauses: PolicyClauses): RowPolicy {
  const { using, check } = clauses;
  if (check !== undefined && (old.command === 'select' || old.command === 'delete'))
    throw new ColonnadeError('42601', 'WITH CHECK cannot be applied to SELECT or DELETE');
  if (using !== undefined && old.command === 'insert')
    throw new ColonnadeError('42601', 'only WITH CHECK expression allowed for INSERT');
  const roles = clauses.roles?.map((name) => granteeNamed(context, name)) ?? old.roles;
  return {
    ...old,
    roles: roles.includes(PUBLIC_ROLE) ? [PUBLIC_ROLE] : [...new Set(roles)],
    using: using === undefined ? old.using : describeCondition(context, table, using),
    check: check === undefined ? old.check : describeCondition(context, table, check),
  };
}

/** As a query, it keeps what its names mean in the way that a view does. The table is the first of its `uses`. */
function describeCondition(context: WriteContext, table: Table, condition: string): StoredQuery {
  const schema = schemaOf(context, table);
  const sql = `SELECT FROM ${[schema.name, table.name].map(quoteIdentifier).join('.')} WHERE (${condition})`;
  const { stored, isTemporary } = withoutPosition(() => describeQuery(context, sql, bindText));
  if (isTemporary && !schema.session) throw unsupported('a policy that reads a temporary table');
  return stored;
}
