import {
  type DefinedType,
  type DomainRules,
  domainOf,
  hasSegments,
  put,
  rowIn,
  type SqlType,
  type WrittenSql,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { DOMAIN_TABLE, DOMAIN_VALUE, describeCheck } from '@colonnade/sql';
import { withCheckedDefault, withDefault } from '../definitions/tables/constraints.ts';
import { checkInDomain } from '../definitions/tables/redefine.ts';
import { addType } from '../definitions/types/new-type.ts';
import { missing, schemaForNew } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { requireOwnType, withType } from '../names/types.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import type { DomainChange, NewCheck } from './statements.ts';

type Domain = Pick<DefinedType, 'name' | 'type'>;

export async function createDomain(
  context: WriteContext,
  { name, base, changes }: StatementOf<'createDomain'>,
): Promise<Result> {
  const schema = await schemaForNew(context, name);
  const { type, domain: over } = withType(context, base);
  if (over !== undefined && !domainOf({ type, domain: over }, context.state.types))
    throw unsupported('a domain over an array of a domain');
  // As in PostgreSQL, it takes the default that the domain under it has now.
  const bare: DomainRules = {
    over,
    notNull: false,
    default: context.state.types.get(over ?? -1)?.domain?.default,
    checks: [],
  };
  const domain = changes.reduce((rules, change) => changed(context, { name: name.name, type }, rules, change), bare);
  await addType(context, schema, name.name, () => ({ type, domain }));
  return { tag: 'CREATE DOMAIN' };
}

export async function alterDomain(
  context: WriteContext,
  { name, change }: StatementOf<'alterDomain'>,
): Promise<Result> {
  const old = requireOwnType(context, name, true);
  context.transaction.add([put('types', { ...old, domain: changed(context, old, present(old.domain), change) })]);
  if (change.kind === 'addCheck' || (change.kind === 'setNotNull' && change.notNull))
    await checkColumns(context, old.id);
  return { tag: 'ALTER DOMAIN' };
}

/** Of this domain, and of those over it. A foreign table's rows are taken on trust. */
async function checkColumns(context: WriteContext, id: number): Promise<void> {
  const { tables, types } = context.state;
  const isWithin = (domain: number | undefined): boolean =>
    domain !== undefined && (domain === id || isWithin(types.get(domain)?.domain?.over));
  for (const table of tables.values()) {
    const holder = table.columns.find(({ type }) => rowIn(type)?.parts?.some(({ domain }) => isWithin(domain)));
    if (holder && hasSegments(table))
      throw unsupported(`a new constraint on a domain within column "${holder.name}" of "${table.name}"`);
    const columns = table.columns.filter(({ domain }) => isWithin(domain));
    if (!hasSegments(table) || columns.length === 0) continue;
    context.transaction.add([put('tables', table), { kind: 'constrain', table: table.id, checked: true }]);
    for (const column of columns) await checkInDomain(context, table, column);
  }
}

function changed(context: WriteContext, domain: Domain, rules: DomainRules, change: DomainChange): DomainRules {
  const { checks } = rules;
  const label = (name: string): string => `constraint "${name}" of domain "${domain.name}"`;
  const has = (name: string): boolean => checks.some((check) => check.name === name);
  const free = (name: string): string => {
    if (has(name)) throw new ColonnadeError('42710', `${label(name)} already exists`);
    return name;
  };
  switch (change.kind) {
    case 'setNotNull':
      return { ...rules, notNull: change.notNull };
    case 'setDefault':
      return {
        ...rules,
        default: change.sql === undefined ? undefined : writtenDefault(context, domain.type, change.sql),
      };
    case 'addCheck': {
      let name = change.name ?? `${domain.name}_check`;
      for (let count = 1; change.name === undefined && has(name); count++) name = `${domain.name}_check${count}`;
      return { ...rules, checks: [...checks, { name: free(name), ...writtenCheck(context, domain.type, change) }] };
    }
    case 'dropCheck':
      if (!has(change.name)) missing(context, change.ifExists, '42704', label(change.name));
      return { ...rules, checks: checks.filter(({ name }) => name !== change.name) };
    case 'renameCheck':
      if (!has(change.name)) missing(context, false, '42704', label(change.name));
      return {
        ...rules,
        checks: checks.map((check) => (check.name === change.name ? { ...check, name: free(change.to) } : check)),
      };
  }
}

function writtenDefault(context: WriteContext, type: SqlType, sql: string): WrittenSql {
  const column = withCheckedDefault(context, withDefault(context, { ...DOMAIN_VALUE, type, notNull: false }, sql));
  return { sql: present(column.default), timeZone: column.defaultZone, types: column.defaultTypes };
}

function writtenCheck(context: WriteContext, type: SqlType, check: NewCheck): WrittenSql {
  const table = { ...DOMAIN_TABLE, columns: [{ ...DOMAIN_VALUE, type, notNull: false }] };
  const { sql, timeZone, types } = describeCheck(check.sql, table, bindContext(context));
  return { sql, timeZone, types };
}
