// CREATE TABLE … (LIKE other).

import { checksOf, indexesOf, put, type StoredTable, type Table, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Like, LikeOption } from '@colonnade/sql';
import { requireSelectable } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import { expressionsIn, idsIn, indexIn, indexShape, partsIn } from '../../tables/counterparts.ts';
import { addIndex } from '../../tables/indexes.ts';
import { type NewColumn, optionsLike } from '../sequences/columns.ts';
import { addStatistics } from '../statistics/statistics.ts';

export interface Model extends Omit<Like, 'table'> {
  readonly table: Table;
}

export function modelsNamed(context: NameContext, likes: readonly Like[] = []): Model[] {
  return likes.map((like) => ({ ...like, table: requireSelectable(context, like.table) }));
}

/** The statement's own columns, with those of the models in their places. */
export function withModelColumns(
  context: NameContext,
  own: readonly NewColumn[],
  models: readonly Model[],
): NewColumn[] {
  const columns = models.reduceRight(
    (soFar, model) =>
      soFar.toSpliced(model.at, 0, ...model.table.columns.map((column) => copied(context, column, model.including))),
    [...own],
  );
  const twice = columns.find(({ name }, at) => columns.findIndex((other) => other.name === name) < at);
  if (twice) throw new ColonnadeError('42701', `column "${twice.name}" specified more than once`);
  return columns;
}

function copied(context: NameContext, column: TableColumn, including: readonly LikeOption[]): NewColumn {
  const { name, type, domain, notNull, identity, tuning, defaultZone, defaultTypes } = column;
  const storage = including.includes('storage') ? tuning?.storage : undefined;
  const compression = including.includes('compression') ? tuning?.compression : undefined;
  return {
    name,
    type,
    domain,
    notNull,
    tuning: (storage ?? compression) && { storage, compression },
    ...(including.includes('defaults') && { default: column.default, defaultZone, defaultTypes }),
    ...(including.includes('identity') && {
      sequence: identity && optionsLike(context, identity),
    }),
  };
}

/** With the generated columns, the checks and the indexes that a model gives. */
export function withModelRules(
  context: NameContext,
  table: StoredTable,
  { table: model, including }: Model,
): StoredTable {
  const moved = expressionsIn(table, model);
  const columns = table.columns.map((column) => {
    const generated =
      including.includes('generated') && model.columns.find(({ name }) => name === column.name)?.generated;
    return generated ? { ...column, generated: moved(generated) } : column;
  });
  const checks = including.includes('constraints')
    ? checksOf(model).map((check) => ({ ...moved(check), inherited: undefined, notValid: undefined }))
    : [];
  const twice = checks.find(({ name }) => table.checks.some((own) => own.name === name));
  if (twice)
    throw new ColonnadeError('42710', `constraint "${twice.name}" for relation "${table.name}" already exists`);
  return (including.includes('indexes') ? indexesOf(model) : []).reduce<StoredTable>(
    (soFar, index) => addIndex(context, soFar, indexIn(soFar, model, index)),
    { ...table, columns, checks: [...table.checks, ...checks] },
  );
}

/** The comments and statistics that a model gives, which are objects beside the table. */
export async function copyAttachments(
  context: DefinitionContext,
  table: Table,
  { table: model, including }: Model,
): Promise<void> {
  const { comments, statistics } = context.state;
  for (const given of including.includes('statistics') ? [...statistics.values()] : [])
    if (given.table === model.id)
      await addStatistics(context, table, { kinds: given.kinds, parts: partsIn(table, model, given.parts) });
  for (const { on, column, index, constraint, text } of including.includes('comments') ? [...comments.values()] : []) {
    if (on !== model.id) continue;
    const original = indexesOf(model).find(({ name }) => name === index);
    const twin =
      original &&
      including.includes('indexes') &&
      indexesOf(table).find((own) => indexShape(table, own) === indexShape(model, original));
    const isCheck = including.includes('constraints') && checksOf(model).some(({ name }) => name === constraint);
    const part =
      column !== undefined
        ? { column: idsIn(table, model, [column])[0] }
        : twin
          ? { index: twin.name }
          : isCheck && { constraint };
    if (part) context.transaction.add([put('comments', { id: await context.newId(), on: table.id, ...part, text })]);
  }
}
