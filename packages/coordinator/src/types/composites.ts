// CREATE TYPE … AS (…), and the changes to its attributes.
import {
  closureOf,
  type DefinedType,
  definitionIdsIn,
  fieldsOf,
  hasQuery,
  type RowField,
  rowExpressionsOf,
  rowType,
  type SqlType,
  type Table,
  typesUsedBy,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { checkAttributes, defineComposite } from '../definitions/types/new-type.ts';
import { watchFieldReaders } from '../definitions/views/field-readers.ts';
import { missing, schemaForNew } from '../names/lookup.ts';
import { requireOwnType, withType } from '../names/types.ts';
import type { BindingContext, DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { redefineType } from './alter-type.ts';
import type { AttributeChange } from './statements.ts';

export async function createComposite(
  context: DefinitionContext,
  { name, attributes }: StatementOf<'createComposite'>,
): Promise<Result> {
  const fields = attributes.map((attribute) => withType(context, attribute));
  await defineComposite(context, await schemaForNew(context, name), name.name, fields);
  return { tag: 'CREATE TYPE' };
}

export function alterComposite(
  context: BindingContext & DefinitionContext,
  { name, changes }: StatementOf<'alterComposite'>,
): Result {
  const defined = requireOwnType(context, name);
  const { type } = defined;
  if (type.kind !== 'row' || defined.domain)
    throw new ColonnadeError('42809', `"${defined.name}" is not a composite type`);
  const fields = changes.reduce((old, change) => changed(context, defined, old, change), fieldsOf(type));
  const altered = checkAttributes(rowType(fields, type));
  if (fields.some((field) => definitionIdsIn(field.type).includes(defined.id)))
    throw new ColonnadeError('42P16', `composite type ${defined.name} cannot be made a member of itself`);
  checkUses(context, defined, changes);
  const checkReaders = watchFieldReaders(
    context,
    [defined.id],
    changes.every(({ kind }) => kind === 'rename'),
  );
  redefineType(context, { ...defined, type: altered });
  checkReaders();
  return { tag: 'ALTER TYPE' };
}

function changed(
  context: DefinitionContext,
  defined: DefinedType,
  fields: readonly RowField[],
  change: AttributeChange,
): readonly RowField[] {
  if (change.kind === 'add') return [...fields, withType(context, change.attribute)];
  const name = change.kind === 'retype' ? change.attribute.name : change.name;
  const at = fields.findIndex((field) => field.name === name);
  if (at < 0) {
    missing(context, change.kind === 'drop' && change.ifExists, '42703', `column "${name}" of type "${defined.name}"`);
    return fields;
  }
  if (change.kind === 'drop') return fields.toSpliced(at, 1);
  const field =
    change.kind === 'rename' ? { ...present(fields[at]), name: change.to } : withType(context, change.attribute);
  return fields.with(at, field);
}

/**
 * A stored row is read by position, and its missing fields are NULL, so it survives a new attribute or a new name.
 * SQL and values that the catalog keeps as text survive no change.
 */
function checkUses({ state }: DefinitionContext, { id, name }: DefinedType, changes: readonly AttributeChange[]): void {
  const hasIt = ({ type }: { readonly type: SqlType }): boolean => definitionIdsIn(type).includes(id);
  const holders = [...state.types.values()].filter(hasIt);
  const ids = new Set(holders.map((holder) => holder.id));
  const namesIt = (table: Table): boolean => typesUsedBy(table).some((used) => ids.has(used));
  const keepsRows = changes.every(({ kind }) => kind === 'add' || kind === 'rename');
  const isInTheWay = (table: Table): boolean => {
    if (hasQuery(table)) return closureOf(state, table).some(namesIt);
    const hasText = table.columns.some(
      (column) =>
        (hasIt(column) && (column.default ?? column.missing) !== undefined) ||
        column.defaultTypes?.some(({ type }) => ids.has(type)),
    );
    const isPartitioned = 'partitionBy' in table && table.partitionBy !== undefined;
    return namesIt(table) && (!keepsRows || hasText || isPartitioned || rowExpressionsOf(table).length > 0);
  };
  const user =
    [...state.tables.values()].find(isInTheWay) ??
    holders.find(({ domain }) => domain && (domain.default || domain.checks.length > 0));
  if (user) throw unsupported(`this change to type "${name}", while "${user.name}" uses it,`);
}
