import { findTable, sameType, type Table, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  type BindContext,
  bindQuery,
  freezeMoments,
  parseStatement,
  type Resolver,
  type SelectStatement,
  type TableName,
  typesNamed,
} from '@colonnade/sql';
import { requireControl, schemaForNew, schemaOf } from '../../names/lookup.ts';
import { bindContext, resolver } from '../../names/relations.ts';
import { systemPath } from '../../names/search-path.ts';
import type { NameContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { numberColumns } from '../../tables/columns.ts';
import { checkNoCycle } from '../members/cycles.ts';
import { addTable, newTable } from '../tables/new-table.ts';
import { columnsRead } from './columns-read.ts';

export async function createView(
  context: WriteContext,
  { table, replace, columnNames, sql: written, securityBarrier }: StatementOf<'createView'>,
): Promise<Result> {
  const schema = await schemaForNew(context, table);
  const named: { name: TableName; table: Table }[] = [];
  const resolve = resolver(context, (name, used) => named.push({ name, table: used }));
  // It is the columns of a parent that the view depends on, not those of its children.
  const withoutChildren: Resolver = (name) => {
    const relation = resolve(name);
    return relation.only ?? relation;
  };
  const binding = { ...bindContext(context, withoutChildren), parameters: [] };
  const bind = (text: string, within: BindContext): ReturnType<typeof bindQuery> =>
    bindQuery((parseStatement(text) as SelectStatement).query, within);
  const sql = freezeMoments(written, { ...bindContext(context), parameters: [] }, (noting) => bind(written, noting));
  const keys = new Set<number>();
  const query = bind(sql, { ...binding, onKeyRelied: (id) => keys.add(id) });
  if ([schema, ...named.map((use) => schemaOf(context, use.table))].some(({ session }) => session))
    throw unsupported('a view of temporary tables, or a temporary one,');
  const read = columnsRead(query);
  // A stored table may gain, lose and rename columns, and the view goes on seeing the columns of today, by today's names.
  const uses = named.map(({ name, table: used }) => ({
    schema: name.schema,
    name: name.name,
    table: used.id,
    columns: used.columns.map(({ id, name }) => ({ id, name, read: read.has(`${used.id}.${id}`) })),
  }));
  if (columnNames.length > query.columns.length) {
    throw new ColonnadeError('42601', 'CREATE VIEW specifies more column names than columns');
  }
  const columns = numberColumns(
    query.columns.map(({ type }, at) => ({ name: present(columnNames[at] ?? query.names[at]), type, notNull: false })),
  );
  const old = replace ? findTable(context.state, schema.id, table.name) : undefined;
  if (old) {
    checkReplaceable(context, old, columns);
    for (const use of uses) await checkNoCycle(context, present(context.state.tables.get(use.table)), old);
  }
  // A view reads with its owner's privileges, so it is owned by whoever wrote its query.
  const base = old ? { ...old, columns } : await newTable(context, schema, table.name, columns);
  const types = typesNamed(binding.types, (noting) =>
    bind(sql, { ...bindContext(context), parameters: [], types: noting }),
  );
  const meaning = {
    types,
    timeZone: context.settings.timeZone,
    systemPath: systemPath(context),
    reliesOnKeys: [...keys],
  };
  addTable(context, { ...base, kind: 'view', owner: context.actor.id, sql, ...meaning, securityBarrier, uses });
  return { tag: 'CREATE VIEW' };
}

function checkReplaceable(context: NameContext, old: Table, columns: readonly TableColumn[]): void {
  requireControl(context, old);
  if (old.kind !== 'view') throw new ColonnadeError('42809', `"${old.name}" is not a view`);
  const lost = old.columns.find(
    ({ name, type }, at) => columns[at]?.name !== name || !sameType(columns[at].type, type),
  );
  if (lost) throw new ColonnadeError('42P16', `cannot drop, rename or change the type of view column "${lost.name}"`);
}
