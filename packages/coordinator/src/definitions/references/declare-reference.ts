// Adding a foreign key to a table's definition. Its rows are checked when the statement ends.

import {
  hasSegments,
  indexesOf,
  isWritable,
  type Privilege,
  type Reference,
  type StoredTable,
  type Table,
  uniqueKeysOn,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { ConstraintDefinition } from '@colonnade/sql';
import { lookUpTable, permissionDenied, requireColumn, requireSomeColumn, schemaOf } from '../../names/lookup.ts';
import type { NameContext } from '../../session/contexts.ts';
import { nameFor } from '../../tables/indexes.ts';

type Definition = ConstraintDefinition & { readonly kind: 'reference' };

export function withReference(context: NameContext, table: StoredTable, constraint: Definition): StoredTable {
  const { rules } = constraint;
  const other = referredTo(context, table, constraint);
  const primary = indexesOf(other).find(({ kind }) => kind === 'primaryKey');
  const columns = constraint.columns.map((column) => requireColumn(table, column).id);
  const setColumns = constraint.setColumns?.map((name) => {
    const { id } = requireColumn(table, name);
    if (columns.includes(id)) return id;
    throw new ColonnadeError(
      '42P10',
      `column "${name}" referenced in ON DELETE SET action must be part of foreign key`,
    );
  });
  if (rules.enforced) checkLifetimes(context, table, other);
  const named = constraint.referenced.map((column) => requireColumn(other, column).id);
  const referenced = named.length > 0 ? named : primary?.columns;
  if (!referenced) throw new ColonnadeError('42704', `there is no primary key for referenced table "${other.name}"`);
  if (other !== table && !referenced.every((id) => context.rights.onColumn(other, privilegeFor(rules), id)))
    throw permissionDenied(other);
  if (rules.enforced && hasSegments(other)) checkKeyed(other, referenced);
  if (columns.length !== referenced.length)
    throw new ColonnadeError('42830', 'number of referencing and referenced columns for foreign key disagree');
  const sets = (action: Reference['onDelete']): boolean => action === 'setNull' || action === 'setDefault';
  const writesChild = sets(rules.onDelete) || sets(rules.onUpdate) || rules.onUpdate === 'cascade';
  if (writesChild && table.columns.some(({ id, generated }) => generated && columns.includes(id)))
    throw new ColonnadeError('42601', 'invalid action for foreign key constraint containing generated column');
  const name = nameFor(context, table, constraint);
  const notValid = isNew(context, table) ? undefined : rules.notValid;
  if (notValid && table.partitionBy)
    throw new ColonnadeError('42809', `cannot add NOT VALID foreign key on partitioned table "${table.name}"`);
  const reference: Reference = { name, columns, table: other.id, referenced, ...rules, notValid, setColumns };
  return { ...table, references: [...table.references, reference] };
}

/** Whether it is being made, so that it has no rows, and no name leads to it yet. */
export const isNew = ({ state }: NameContext, table: Table): boolean => !state.tables.has(table.id);

const privilegeFor = ({ enforced }: Definition['rules']): Privilege => (enforced ? 'references' : 'select');

function referredTo(context: NameContext, table: StoredTable, { table: written, rules }: Definition): Table {
  const own = schemaOf(context, table);
  const isOwn = isNew(context, table)
    ? written.name === table.name && [undefined, own.name, own.session && 'pg_temp'].includes(written.schema)
    : lookUpTable(context, written)?.id === table.id;
  return isOwn ? table : requireSomeColumn(context, written, privilegeFor(rules));
}

function checkLifetimes(context: NameContext, table: StoredTable, other: Table): void {
  if (!isWritable(other)) throw new ColonnadeError('42809', `referenced relation "${other.name}" is not a table`);
  const [own, theirs] = [table, other].map((one) => (schemaOf(context, one).session ? 'temporary' : 'permanent'));
  if (own !== theirs)
    throw new ColonnadeError('42P16', `constraints on ${own} tables may reference only ${own} tables`);
}

function checkKeyed(parent: StoredTable, referenced: readonly number[]): void {
  const keys = uniqueKeysOn(parent, referenced);
  if (keys.length === 0) {
    const message = `there is no unique constraint matching given keys for referenced table "${parent.name}"`;
    throw new ColonnadeError('42830', message);
  }
  if (keys.every(({ deferral }) => deferral))
    throw new ColonnadeError(
      '55000',
      `cannot use a deferrable unique constraint for referenced table "${parent.name}"`,
    );
}
