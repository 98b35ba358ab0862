// Objects written back as SQL. Expressions and queries keep the layout that they were given in.

import { quoteIfNeeded } from '@colonnade/sql';
import type { BindingContext } from '../../session/contexts.ts';
import { checkText, viewText } from '../written-text.ts';
import { ACTIONS, attributesOf } from './constraint-traits.ts';
import { checkDefinition, indexText, keyText } from './index-definitions.ts';
import { hasPartitions } from './inheritance.ts';
import type { Constraint, IndexRelation, Relation } from './objects.ts';

export function qualifiedName({ namespace, name }: Relation): string {
  return `${quoteIfNeeded(namespace.name)}.${quoteIfNeeded(name)}`;
}

const columnList = ({ columns }: Pick<Relation, 'columns'>): string =>
  columns.map(({ name }) => quoteIfNeeded(name)).join(', ');

export function indexDefinition(
  context: BindingContext,
  index: IndexRelation,
  table = qualifiedName(index.on),
): string {
  const unique = index.index.kind === 'index' ? '' : 'UNIQUE ';
  return `CREATE ${unique}INDEX ${quoteIfNeeded(index.name)} ON ${hasPartitions(index) ? 'ONLY ' : ''}${table} ${indexText(context, index.index, index.on)}`;
}

export function constraintDefinition(
  context: BindingContext,
  constraint: Constraint,
  pretty: boolean,
  nameOf: (table: Relation) => string,
): string {
  if (constraint.kind === 'check') {
    const { noInherit } = constraint.check;
    const sql = checkText(context, constraint.check, constraint.on);
    return `${checkDefinition(sql, pretty)}${noInherit ? ' NO INHERIT' : ''}${attributesOf(constraint)}`;
  }
  if (constraint.kind === 'reference') return referenceDefinition(constraint, nameOf);
  const { index, on } = constraint.key;
  const unique = index.nullsNotDistinct ? 'UNIQUE NULLS NOT DISTINCT' : 'UNIQUE';
  return `${constraint.kind === 'primaryKey' ? 'PRIMARY KEY' : unique} ${keyText(context, index, on)}${attributesOf(constraint)}`;
}

export function referenceDefinition(
  constraint: Constraint & { readonly kind: 'reference' },
  nameOf: (table: Relation) => string,
): string {
  const { key, to, reference } = constraint;
  const { matchFull, onUpdate, onDelete, setColumns } = reference;
  const set = setColumns?.flatMap((id) => key.columns.filter((column) => column.id === id));
  const rules = [
    matchFull && ' MATCH FULL',
    onUpdate && ` ON UPDATE ${ACTIONS[onUpdate].sql}`,
    onDelete && ` ON DELETE ${ACTIONS[onDelete].sql}`,
    set && ` (${columnList({ columns: set })})`,
    attributesOf(constraint),
  ];
  return `FOREIGN KEY (${columnList(key)}) REFERENCES ${nameOf(to.table)}(${columnList(to)})${rules.filter(Boolean).join('')}`;
}

export function viewDefinition(context: BindingContext, { table }: Relation): string | undefined {
  const text = viewText(context, table);
  return text && ` ${text};`;
}
