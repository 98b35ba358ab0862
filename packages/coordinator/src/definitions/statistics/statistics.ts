import { canHaveParents, drop, freeName, put, type Statistics, type Table, valueOfPart } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { TableName } from '@colonnade/sql';
import { labelOf, missing, requireTable, schemaForNew, schemasToSearch, written } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { keyParts } from '../../tables/key-parts.ts';
import { giveAway } from '../roles/owners.ts';
import type { StatisticsChange } from './read.ts';

const MAX_PARTS = 8;

const statisticsIn = ({ state }: NameContext, schema: number): Statistics[] =>
  [...state.statistics.values()].filter((known) => known.schema === schema);

export async function createStatistics(
  context: WriteContext,
  statement: StatementOf<'createStatistics'>,
): Promise<Result> {
  const { name, kinds, ifNotExists } = statement;
  const table = requireTable(context, statement.table, 'control');
  if (!canHaveParents(table)) throw new ColonnadeError('42809', `cannot define statistics for ${labelOf(table)}`);
  const schema = name ? (await schemaForNew(context, name)).id : table.schema;
  if (statisticsIn(context, schema).some((known) => known.name === name?.name)) {
    const message = `statistics object "${name?.name}" already exists`;
    if (!ifNotExists) throw new ColonnadeError('42710', message);
    context.notices.push(`${message}, skipping`);
    return { tag: 'CREATE STATISTICS' };
  }
  const parts = keyParts(context, table, statement.parts, 'statistics');
  if (parts.length > MAX_PARTS)
    throw new ColonnadeError('54011', `cannot have more than ${MAX_PARTS} columns in statistics`);
  if (parts.length < 2 && !parts[0]?.expression)
    throw new ColonnadeError('42P17', 'extended statistics require at least 2 columns');
  if (new Set(parts.map(({ column, expression }) => column ?? expression?.sql)).size < parts.length)
    throw new ColonnadeError('42701', 'duplicate column name in statistics definition');
  await addStatistics(context, table, { schema, name: name?.name, kinds, parts });
  return { tag: 'CREATE STATISTICS' };
}

export async function addStatistics(
  context: DefinitionContext,
  table: Table,
  {
    schema = table.schema,
    name,
    kinds,
    parts,
  }: Pick<Statistics, 'kinds' | 'parts'> & { schema?: number; name?: string | undefined },
): Promise<void> {
  const stem = [table.name, ...parts.map((part) => (part.expression ? 'expr' : valueOfPart(table, part).name))].join(
    '_',
  );
  const taken = new Set(statisticsIn(context, schema).map((known) => known.name));
  const named = {
    id: await context.newId(),
    schema,
    name: name ?? freeName(stem, 'stat', taken),
    owner: context.owner.id,
  };
  context.transaction.add([put('statistics', { ...named, table: table.id, kinds, parts })]);
}

export async function alterStatistics(
  context: DefinitionContext,
  { name, change, ifExists }: StatementOf<'alterStatistics'>,
): Promise<Result> {
  for (const old of ownStatistics(context, name, ifExists)) {
    if (change.kind === 'setOwner') {
      giveAway(context, { collection: 'statistics', object: old }, change.to);
      continue;
    }
    const changed = { ...old, ...(await changesTo(context, old, change)) };
    if (statisticsIn(context, changed.schema).some((known) => known.name === changed.name && known !== old))
      throw new ColonnadeError('42710', `statistics object "${changed.name}" already exists`);
    context.transaction.add([put('statistics', changed)]);
  }
  return { tag: 'ALTER STATISTICS' };
}

async function changesTo(
  context: DefinitionContext,
  { name }: Statistics,
  change: StatisticsChange,
): Promise<Partial<Statistics>> {
  if (change.kind === 'setTarget') return { target: change.target };
  if (change.kind === 'rename') return { name: change.to };
  return { schema: (await schemaForNew(context, { schema: change.to, name })).id };
}

export function dropStatistics(context: DefinitionContext, { names, ifExists }: StatementOf<'dropStatistics'>): Result {
  for (const name of names)
    context.transaction.add(ownStatistics(context, name, ifExists).map(({ id }) => drop('statistics', id)));
  return { tag: 'DROP STATISTICS' };
}

function ownStatistics(context: DefinitionContext, name: TableName, ifExists: boolean): Statistics[] {
  const found = schemasToSearch(context, name)
    .flatMap(({ id }) => statisticsIn(context, id))
    .find((known) => known.name === name.name);
  if (!found) return missing(context, ifExists, '42704', `statistics object "${written(name)}"`);
  if (context.rights.actsAs(found.owner)) return [found];
  throw new ColonnadeError('42501', `must be owner of statistics object ${found.name}`);
}
