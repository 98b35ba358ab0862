import { type ForeignTable, type SqlType, TEXT } from '@colonnade/catalog';
import { type FoundColumn, wrapperNamed } from '@colonnade/sources';
import { elementOf, isString } from '@colonnade/sql';
import { requireAdmin, requireSchema } from '../../names/lookup.ts';
import type { WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { numberColumns } from '../../tables/columns.ts';
import { addTable, newTable } from '../tables/new-table.ts';
import { importedType } from './import-types.ts';
import { requireServer } from './servers.ts';

export async function importSchema(context: WriteContext, statement: StatementOf<'importSchema'>): Promise<Result> {
  requireAdmin(context, 'import a foreign schema');
  const { remoteSchema, limitTo, tables: named } = statement;
  const server = requireServer(context, statement.server);
  const schema = requireSchema(context, statement.schema);
  const found = await context.remotes.list(server, remoteSchema);
  for (const name of named.filter((name) => limitTo && !found.some((table) => table.name === name)))
    context.notices.push(`table "${name}" is not present on server "${server.name}", skipping`);
  const wanted = found.filter(({ name, isPartition }) =>
    limitTo ? named.includes(name) : !named.includes(name) && !isPartition,
  );
  for (const { name, columns: listed } of wanted) {
    const columns: FoundColumn[] = [];
    for (const column of listed) columns.push({ ...column, type: await importedType(context, schema, column) });
    for (const column of columns.filter(({ type }) => !type))
      context.notices.push(
        `column "${column.name}" of table "${name}" has type ${column.nativeType}, and is read as text`,
      );
    const declared = numberColumns(
      columns.map((column) => ({ name: column.name, type: withItsCollation(context, name, column), notNull: false })),
    );
    const table: ForeignTable = {
      ...(await newTable(context, schema, name, declared)),
      kind: 'foreign',
      server: server.id,
      options: wrapperNamed(server.wrapper).optionsFor({ schema: remoteSchema, name }),
      // So that a column can be renamed here.
      columnOptions: Object.fromEntries(declared.map(({ id, name }) => [id, { column_name: name }])),
      checks: [],
      lastColumnId: declared.length,
    };
    addTable(context, table);
  }
  return { tag: 'IMPORT FOREIGN SCHEMA' };
}

function withItsCollation(
  { notices }: WriteContext,
  table: string,
  { name, type = TEXT, collation }: FoundColumn,
): SqlType {
  if (!collation) return type;
  if (collation.ours && isString(elementOf(type))) return { ...type, collation: collation.ours };
  notices.push(`column "${name}" of table "${table}" has collation "${collation.name}", and is compared without it`);
  return type;
}
