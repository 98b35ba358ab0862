// Whether a table may be a child of another.

import {
  type Check,
  type Child,
  canHaveParents,
  hasSegments,
  isPartitioned,
  type StoredTable,
  sameType,
  type Table,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { bindCheck, describeExpression, expressionShape, type TableName } from '@colonnade/sql';
import { labelOf, requireColumn, requireTable, schemaOf } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { inheritableChecks } from '../../tables/inherit.ts';

export const wrongKind = (message: string): ColonnadeError => new ColonnadeError('42809', message);
const mismatch = (message: string, detail?: string): ColonnadeError => new ColonnadeError('42804', message, { detail });

export function requireChild(table: Table): Child {
  if (canHaveParents(table)) return table;
  throw wrongKind(`${labelOf(table)} cannot have a parent`);
}

/** A table that the caller may give a child which is not a partition. */
export function requireInheritable(context: NameContext, name: TableName): StoredTable {
  const parent = requireTable(context, name, 'control');
  if (parent.kind === 'foreign') throw unsupported('inheriting from a foreign table');
  if (!hasSegments(parent) || parent.materialized)
    throw wrongKind(`inherited relation "${parent.name}" is not a table`);
  if (parent.partition) throw wrongKind(`cannot inherit from partition "${parent.name}"`);
  if (isPartitioned(parent)) throw wrongKind(`cannot inherit from partitioned table "${parent.name}"`);
  return parent;
}

export function checkSameLifetime(context: NameContext, parent: Table, child: Table): void {
  const [above, below] = [parent, child].map((table) => schemaOf(context, table).session !== undefined);
  if (above === below) return;
  if (below && !isPartitioned(parent)) throw unsupported('a temporary child of a permanent table');
  throw wrongKind(`"${child.name}" and its parent "${parent.name}" must both be temporary, or neither`);
}

/** A table that exists must have all that its new parent would have given it. */
export function checkHasAll(context: BindingContext, parent: StoredTable, child: Child): void {
  for (const { name, notNull, generated } of parent.columns) {
    const own = child.columns.find((column) => column.name === name);
    if (!own) throw mismatch(`child table is missing column "${name}"`);
    if (generated && !own.generated) throw mismatch(`column "${name}" in child table must be a generated column`);
    if (notNull && !own.notNull) throw mismatch(`column "${name}" in child table must be marked NOT NULL`);
  }
  const extra =
    isPartitioned(parent) && child.columns.find(({ name }) => !parent.columns.some((column) => column.name === name));
  if (extra)
    throw mismatch(`table "${child.name}" contains column "${extra.name}" not found in parent "${parent.name}"`);
  const lacking = inheritableChecks(parent).find(({ name }) => !child.checks.some((check) => check.name === name));
  if (lacking) throw mismatch(`child table is missing constraint "${lacking.name}"`);
  checkAgrees(context, parent, child, '42804');
}

/** The columns and checks that they share by name must be the same. `code` is for a check that is not. */
export function checkAgrees(context: BindingContext, parent: StoredTable, child: Child, code = '42710'): void {
  for (const { name, type, domain, generated } of parent.columns) {
    const { type: own, domain: ownDomain, generated: ownGenerated } = requireColumn(child, name);
    if (ownGenerated && !generated)
      throw unsupported(`a generated column "${name}" that is not generated in the parent`);
    if (generated && ownGenerated && expressionShape(generated, parent) !== expressionShape(ownGenerated, child))
      throw mismatch(`column "${name}" in child table has a conflicting generation expression`);
    if (!sameType(own, type) || ownDomain !== domain)
      throw mismatch(
        `child table "${child.name}" has different type for column "${name}"`,
        `${typeName(own)} versus ${typeName(type)}`,
      );
  }
  for (const check of inheritableChecks(parent)) {
    const own = child.checks.find(({ name }) => name === check.name);
    if (own?.noInherit)
      throw new ColonnadeError(
        '42P17',
        `constraint "${own.name}" conflicts with non-inherited constraint on "${child.name}"`,
      );
    if (own && meaningOf(context, child, own) !== meaningOf(context, parent, check))
      throw new ColonnadeError(
        code,
        `child table "${child.name}" has different definition for check constraint "${check.name}"`,
      );
  }
}

function meaningOf(context: BindingContext, table: Child, check: Check): string {
  const column = (name: string) => context.newColumn(name, requireColumn(table, name).type);
  return describeExpression(bindCheck(check, table, column, bindContext(context)));
}
