import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { TableName } from '@colonnade/sql';
import { lookUpIndex } from '../definitions/tables/indexes.ts';
import {
  findSystemTable,
  lookUpTable,
  noSuchTable,
  requireAdmin,
  requireColumn,
  requireControl,
  requireSchema,
} from '../names/lookup.ts';
import { SYSTEM_SCHEMAS } from '../names/search-path.ts';
import type { NameContext } from '../session/contexts.ts';
import { checkOutsideBlock } from '../session/session.ts';
import type { Feature } from '../statements/features.ts';
import type { Result } from '../statements/result.ts';
import { type MaintenanceStatement, READERS } from './read.ts';

export const maintenance: Feature = { statements: { maintenance: { read: READERS, writes: false, run: check } } };

function check(context: NameContext, statement: MaintenanceStatement): Result {
  const { tag, outsideBlock, tables = [], index, schema, database = context.database.name } = statement;
  if (outsideBlock) checkOutsideBlock(context.session, tag);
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
  if (lookUpIndex(context, index)) return;
  throw tag === 'REINDEX' ? noSuchTable(index) : new ColonnadeError('42704', `index "${index.name}" does not exist`);
}
