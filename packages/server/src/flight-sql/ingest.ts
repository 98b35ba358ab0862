import type { Caller } from '@colonnade/coordinator';
import { ColonnadeError, flightSql, type query, unsupported } from '@colonnade/protocol';
import { parseIdentifiers, quoteIdentifier } from '@colonnade/sql';
import type { ArrowStream } from './arrow-stream.ts';
import type { SqlContext } from './context.ts';

const IfMissing = flightSql.CommandStatementIngest_TableDefinitionOptions_TableNotExistOption;
const IfExists = flightSql.CommandStatementIngest_TableDefinitionOptions_TableExistsOption;

/** Gives the number of rows inserted. */
export function ingest(
  { caller, coordinator, transactions }: SqlContext,
  command: flightSql.CommandStatementIngest,
  { schema, batches }: ArrowStream,
): Promise<number> {
  return transactions.within(caller, command.transactionId, async (inside) => {
    const { mayCreate, mayAppend, replaces } = modeOf(command);
    const { loadId, newTable } = optionsOf(command.options, mayCreate || replaces);
    const table = nameOf(caller, command);
    const create = mayCreate || replaces ? { ...newTable, ifNotExists: mayAppend } : undefined;
    const insert = async (inserter: Caller): Promise<number> => {
      const { rowCount, alreadyLoaded } = await coordinator.insert(
        inserter,
        { table, create, loadId },
        schema,
        batches,
      );
      // Arrow's clients miss a reply that comes while they are still sending.
      if (alreadyLoaded) for await (const _ of batches);
      return rowCount;
    };
    if (!replaces) return insert(inside);
    return transactions.atomically(inside, async (replacer) => {
      await transactions.execute(replacer, `DROP TABLE ${mayCreate ? 'IF EXISTS ' : ''}${table}`);
      return insert(replacer);
    });
  });
}

function modeOf({
  tableDefinitionOptions: options,
}: flightSql.CommandStatementIngest): Record<'mayCreate' | 'mayAppend' | 'replaces', boolean> {
  if (!options?.ifNotExist || !options.ifExists) {
    throw new ColonnadeError('22023', 'an ingest must say what to do if the table exists, and if it does not');
  }
  const mode = {
    mayCreate: options.ifNotExist === IfMissing.TABLE_NOT_EXIST_OPTION_CREATE,
    mayAppend: options.ifExists === IfExists.TABLE_EXISTS_OPTION_APPEND,
    replaces: options.ifExists === IfExists.TABLE_EXISTS_OPTION_REPLACE,
  };
  if (Object.values(mode).includes(true)) return mode;
  throw new ColonnadeError('22023', 'this ingest would fail whether the table exists or not');
}

function nameOf({ database }: Caller, { catalog, schema, table, temporary }: flightSql.CommandStatementIngest): string {
  if (temporary) throw unsupported('an ingest into a temporary table');
  if (catalog && catalog !== database) {
    throw unsupported('an ingest into another database', { hint: 'Name it in the header "database".' });
  }
  return [...(schema ? [schema] : []), table].map(quoteIdentifier).join('.');
}

function optionsOf(
  { shard, shard_key: shardKey, load_id: loadId, ...others }: Readonly<Record<string, string>>,
  creates: boolean,
): { loadId: string | undefined; newTable: query.NewTable } {
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw unsupported(`the ingest option "${unknown}"`, { hint: 'The options are shard, shard_key and load_id.' });
  }
  if (shard !== undefined && shard !== 'all') throw new ColonnadeError('22023', 'the option shard can only be "all"');
  if (!creates && (shard ?? shardKey) !== undefined) {
    throw new ColonnadeError('22023', 'shard and shard_key are for an ingest that can create its table');
  }
  const keys = shardKey === undefined ? [] : parseIdentifiers(shardKey).map(quoteIdentifier);
  return { loadId, newTable: { mirror: shard === 'all', shardKey: keys } };
}
