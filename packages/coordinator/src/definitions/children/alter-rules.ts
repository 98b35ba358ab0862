// What ALTER TABLE may not do to a table because of its parents or its children.

import {
  type Child,
  childrenOf,
  enforcedReferences,
  familyOf,
  indexesOf,
  isPartitioned,
  keysFrom,
  parentsOf,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { TableChange } from '@colonnade/sql';
import type { NameContext } from '../../session/contexts.ts';
import { hasColumn } from '../../tables/columns.ts';
import { inheritableChecks } from '../../tables/inherit.ts';
import { wrongKind } from './fit.ts';

const invalid = (message: string): ColonnadeError => new ColonnadeError('42P16', message);

/** A child keeps what it has from a parent. */
export function checkKeepsInherited({ state }: NameContext, table: Child, change: TableChange): void {
  const parents = parentsOf(state, table);
  switch (change.kind) {
    case 'addColumn':
      if (table.partition) throw wrongKind('cannot add column to a partition');
      return;
    case 'dropColumn':
      if (parents.some((parent) => hasColumn(parent, change.name)))
        throw invalid(`cannot drop inherited column "${change.name}"`);
      return;
    case 'renameColumn':
    case 'setTypes':
    case 'dropExpression': {
      const family = familyOf(state, table);
      const outside = family.flatMap((member) => parentsOf(state, member)).filter((parent) => !family.includes(parent));
      for (const { name } of change.kind === 'setTypes' ? change.columns : [change])
        if (hasColumn(table, name) && outside.some((parent) => hasColumn(parent, name)))
          throw invalid(`cannot ${change.kind === 'renameColumn' ? 'rename' : 'alter'} inherited column "${name}"`);
      return;
    }
    case 'setNotNull':
      if (
        !change.notNull &&
        parents.some(({ columns }) => columns.some(({ name, notNull }) => name === change.name && notNull))
      )
        throw invalid(`column "${change.name}" is marked NOT NULL in parent table`);
      return;
    case 'dropConstraint': {
      const own = enforcedReferences(table).some(({ name }) => name === change.name);
      const above = own ? [] : keysFrom(state, table).map(({ reference }) => reference);
      const parts = indexesOf(table).filter(({ partOf }) => partOf);
      if ([...parents.flatMap(inheritableChecks), ...parts, ...above].some(({ name }) => name === change.name))
        throw invalid(`cannot drop inherited constraint "${change.name}" of relation "${table.name}"`);
    }
  }
}

const mayBeNull = ({ columns }: Table, name: string): boolean =>
  columns.some((column) => column.name === name && !column.notNull);

/** Under ONLY, a parent may not come to have what its children lack, nor a partitioned table to differ from them. */
export function checkSparesChildren({ state }: NameContext, table: Child, change: TableChange): void {
  if (childrenOf(state, table.id).length === 0) return;
  const partitioned = isPartitioned(table);
  const constraint = change.kind === 'addConstraint' ? change.constraint : undefined;
  if (partitioned && constraint?.kind === 'reference' && constraint.rules.enforced)
    throw wrongKind(`cannot use ONLY for foreign key on partitioned table "${table.name}"`);
  const gains =
    change.kind === 'addColumn' ||
    change.kind === 'renameColumn' ||
    change.kind === 'setTypes' ||
    change.kind === 'dropExpression' ||
    (change.kind === 'setNotNull' &&
      change.notNull &&
      childrenOf(state, table.id).some((child) => mayBeNull(child, change.name))) ||
    (constraint?.kind === 'check' && !constraint.noInherit);
  const loses =
    change.kind === 'dropColumn' ||
    change.kind === 'dropConstraint' ||
    (change.kind === 'setNotNull' && !change.notNull);
  if (gains || (partitioned && loses))
    throw new ColonnadeError('42P16', `this change must be made to the children of "${table.name}" too`, {
      hint: 'Do not specify the ONLY keyword.',
    });
}
