// Renaming an index or a constraint. Comments and partitions know these by name, and so are changed with them.
import {
  type Comment,
  checksOf,
  childrenOf,
  familyOf,
  hasSegments,
  indexesOf,
  isConstraint,
  isPartitioned,
  parentsOf,
  put,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { checkFreeRelationName } from '../definitions/tables/new-table.ts';
import { requireControl } from '../names/lookup.ts';
import type { DefinitionContext } from '../session/contexts.ts';

type Named = { readonly name: string };

const referencesOn = (table: Table): readonly Named[] => (hasSegments(table) ? table.references : []);
const constraintsOn = (table: Table): Named[] => [
  ...indexesOf(table).filter(isConstraint),
  ...checksOf(table),
  ...referencesOn(table),
];

function renamed<T extends Named>(parts: readonly T[], name: string, to: string): T[] {
  return parts.map((part) => (part.name === name ? { ...part, name: to } : part));
}

export function renameIndex(context: DefinitionContext, table: Table, name: string, to: string): void {
  if (!hasSegments(table)) return;
  checkFreeRelationName(context, table.schema, to);
  const isKey = table.indexes.some((index) => index.name === name && isConstraint(index));
  if (isKey) checkFree(table, to);
  putWithComments(context, { ...table, indexes: renamed(table.indexes, name, to) }, ({ index, constraint }) =>
    index === name ? { index: to } : isKey && constraint === name && { constraint: to },
  );
  for (const child of isPartitioned(table) ? childrenOf(context.state, table.id).filter(hasSegments) : []) {
    const indexes = child.indexes.map((index) => (index.partOf === name ? { ...index, partOf: to } : index));
    context.transaction.add([put('tables', { ...child, indexes })]);
  }
}

export function renameConstraint(
  context: DefinitionContext,
  table: Table,
  { name, to }: { readonly name: string; readonly to: string },
  only: boolean | undefined,
): void {
  if (!constraintsOn(table).some((constraint) => constraint.name === name))
    throw new ColonnadeError('42704', `constraint "${name}" for table "${table.name}" does not exist`);
  if (indexesOf(table).some((index) => index.name === name && isConstraint(index))) {
    renameIndex(context, table, name, to);
    return;
  }
  const passesOn = (parent: Table): boolean =>
    checksOf(parent).some((check) => check.name === name && !check.noInherit);
  const family = passesOn(table) ? familyOf(context.state, table) : [table];
  if (only && family.length > 1)
    throw new ColonnadeError('42P16', `inherited constraint "${name}" must be renamed in child tables too`);
  if (
    family
      .flatMap((member) => parentsOf(context.state, member))
      .some((parent) => !family.includes(parent) && passesOn(parent))
  )
    throw new ColonnadeError('42P16', `cannot rename inherited constraint "${name}"`);
  for (const member of family) {
    requireControl(context, member);
    checkFree(member, to);
    const checks = 'checks' in member && { checks: renamed(member.checks, name, to) };
    const references = hasSegments(member) && { references: renamed(member.references, name, to) };
    putWithComments(
      context,
      { ...member, ...checks, ...references },
      ({ constraint }) => constraint === name && { constraint: to },
    );
  }
}

function checkFree(table: Table, name: string): void {
  if (constraintsOn(table).some((constraint) => constraint.name === name))
    throw new ColonnadeError('42710', `constraint "${name}" for relation "${table.name}" already exists`);
}

/** The comments on the old name go as the table is put, so they are put again after it. */
function putWithComments(
  { state, transaction }: DefinitionContext,
  table: Table,
  moved: (comment: Comment) => Partial<Comment> | false,
): void {
  const comments = [...state.comments.values()].filter((comment) => comment.on === table.id && moved(comment));
  transaction.add([
    put('tables', table),
    ...comments.map((comment) => put('comments', { ...comment, ...moved(comment) })),
  ]);
}
