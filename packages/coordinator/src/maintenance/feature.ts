import { hasSegments, tablesIn } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { TableName } from '@colonnade/sql';
import {
  findSystemTable,
  lookUpTable,
  noSuchTable,
  requireAdmin,
  requireColumn,
  requireControl,
  requireSchema,
  schemasToSearch,
} from '../names/lookup.ts';
import { SYSTEM_SCHEMAS } from '../names/search-path.ts';
import type { NameContext } from '../session/contexts.ts';
import type { Feature } from '../statements/features.ts';
import type { Result } from '../statements/result.ts';
import { type MaintenanceStatement, READERS } from './read.ts';

export const maintenance: Feature = { statements: { maintenance: { read: READERS, writes: false, run: check } } };

function check(context: NameContext, statement: MaintenanceStatement): Result {
  const { tag, outsideBlock, tables = [], index, schema, database = context.database.name } = statement;
  if (outsideBlock && context.session?.block)
    throw new ColonnadeError('25001', `${tag} cannot run inside a transaction block`);
  if (tag === 'CHECKPOINT') requireAdmin(context, 'run CHECKPOINT');
  if (database !== context.database.name) throw unsupported('REINDEX of another database');
  if (schema !== undefined && !SYSTEM_SCHEMAS.includes(schema)) requireSchema(context, schema);
  for (const { name, columns = [] } of tables) {
    if (findSystemTable(context, name.name, name.schema)) continue;
    const table = lookUpTable(context, name);
    if (!table) throw noSuchTable(name);
    if (tag === 'REINDEX' || tag === 'CLUSTER') requireControl(context, table);
    for (const column of columns) requireColumn(table, column);
    if (new Set(columns).size < columns.length)
      throw new ColonnadeError('42701', `a column of relation "${table.name}" appears more than once`);
  }
  if (index) checkIndex(context, index, tag);
  return { tag };
}

function checkIndex(context: NameContext, index: TableName, tag: string): void {
  const table = schemasToSearch(context, index)
    .flatMap(({ id }) => tablesIn(context.state, [id]))
    .find((candidate) => hasSegments(candidate) && candidate.indexes.some(({ name }) => name === index.name));
  if (table) requireControl(context, table);
  else if (lookUpTable(context, index)) throw new ColonnadeError('42809', `"${index.name}" is not an index`);
  else if (tag === 'REINDEX') throw noSuchTable(index);
  else throw new ColonnadeError('42704', `index "${index.name}" does not exist`);
}
