// COPY … TO SERVER: each site writes the rows that it has.
import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  asArrowList,
  bindQuery,
  type Column,
  type Expression,
  elementOf,
  type Plan,
  presentColumn,
} from '@colonnade/sql';
import { requireServer } from '../definitions/foreign/servers.ts';
import { requireAdmin } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { attemptsAt } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Feature } from '../statements/features.ts';
import type { Result, StatementOf } from '../statements/result.ts';

/** Parquet has no type that holds every value of any other, so those are written as their text. */
const IN_PARQUET =
  /^(boolean|smallint|integer|bigint|real|double|decimal|text|varchar|bytea|uuid|date|time|timestamp|timestamptz)$/;

export const exportsToServers: Feature = {
  statements: {
    copyToServer: {
      writes: false,
      bind: (_, { query }, binding) => void bindQuery(query.query, binding),
      run: copyToServer,
    },
  },
};

async function copyToServer(context: ReadContext, statement: StatementOf<'copyToServer'>): Promise<Result> {
  requireAdmin(context, 'copy to a server');
  const { path, format, partitionBy } = statement;
  const server = requireServer(context, statement.server);
  const query = bindQuery(statement.query.query, bindContext(context));
  checkNames(query.names, partitionBy);
  const written = (column: Column, name: string): Expression => {
    const isTyped = format === 'parquet' && !partitionBy.includes(name) && hasParquetType(column.type);
    const value = presentColumn(column, !isTyped, context.environment);
    return isTyped ? asArrowList(value, query.plan) : value;
  };
  const items = query.columns.map((column, at) => {
    const name = present(query.names[at]);
    const expression = written(column, name);
    return { column: context.newColumn(name, expression.type), expression };
  });
  const plan: Plan = { kind: 'project', input: query.plan, items };
  const columns = items.map(({ column }) => column);
  const attempts = attemptsAt(context, { plan, columns }, 'table');
  const request = { path, format, partitionBy, fields: columns.map(({ name, type }) => ({ name, type })) };
  const { rows } = await context.remotes.export(server, request, (record) => attempts.writeFiles(record));
  return { tag: `COPY ${rows}`, rowCount: rows };
}

const hasParquetType = (type: SqlType): boolean => IN_PARQUET.test(elementOf(type).kind);

/** Readers of such files match names without regard to case. */
function checkNames(names: readonly string[], partitionBy: readonly string[]): void {
  const lower = names.map((name) => name.toLowerCase());
  const repeated = names.find((_, at) => lower.indexOf(present(lower[at])) < at);
  if (repeated !== undefined) throw new ColonnadeError('42701', `column "${repeated}" specified more than once`);
  const unknown = partitionBy.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new ColonnadeError('42703', `column "${unknown}" named in PARTITION_BY does not exist`);
  if (partitionBy.length === names.length)
    throw new ColonnadeError('22023', 'the files need a column that is not in PARTITION_BY');
}
