import { isPartitioned, type Table } from '@colonnade/catalog';
import { type ArrowMessage, decodeSchema } from '@colonnade/client';
import { ArrowImporter, TYPE_KEY } from '@colonnade/kernel';
import { ColonnadeError, type query } from '@colonnade/protocol';
import { type Branch, bindProvidedInsert, parseIdentifier, parseTableName, parseTypeName } from '@colonnade/sql';
import { defineTable } from '../definitions/tables/create-table.ts';
import { lookUpTable, requireTable } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import type { StatementContext } from '../session/context.ts';
import type { Result } from '../statements/result.ts';
import { FirstWrite } from '../writes/first-write.ts';
import { hasIdentity } from '../writes/identities.ts';
import { inserted } from '../writes/insert.ts';
import { load, loadLatest, loadStaged, type SizedChunk } from '../writes/load.ts';
import { hasLoad, recordLoad } from '../writes/load-ids.ts';
import { addReplacing, checkUpsert } from '../writes/replace-rows.ts';
import { addWritten, type Written } from '../writes/store.ts';
import { checkWritable } from '../writes/targets.ts';

const MAX_LOAD_ID = 256;

/** Inserts a client's Arrow batches. The stream is read once: if the commit is tried again, its segments are reused. */
export class InsertStream {
  readonly #command: query.Insert;
  readonly #schema: Uint8Array;
  readonly #importer: ArrowImporter;
  readonly #batches: AsyncIterable<ArrowMessage>;
  #first: FirstWrite | undefined;

  constructor(command: query.Insert, schema: Uint8Array, batches: AsyncIterable<ArrowMessage>) {
    if ((command.loadId?.length ?? 0) > MAX_LOAD_ID)
      throw new ColonnadeError('54000', `a load's id has at most ${MAX_LOAD_ID} characters`);
    this.#command = command;
    this.#schema = schema;
    this.#importer = new ArrowImporter(schema);
    this.#batches = batches;
  }

  async run(context: StatementContext): Promise<Result> {
    if (this.#loadedAlready(context)) return { ...inserted(0), alreadyLoaded: true };
    const { loadId, upsert } = this.#command;
    const create = this.#toCreate(context);
    const table = await this.#target(context, create);
    checkWritable(table);
    if (upsert) checkUpsert(context, table);
    const rows = bindProvidedInsert('rows', this.#importer.fields, table, bindContext(context));
    this.#first ??= new FirstWrite(context, table, await this.#write(context, table, rows));
    const written = await this.#first.writtenIn(context, table);
    recordLoad(context, table, loadId, written);
    if (upsert) return inserted(await addReplacing(context, written));
    return inserted(await addWritten(context, written, { cause: 'insert' }));
  }

  #loadedAlready(context: StatementContext): boolean {
    const { table, loadId } = this.#command;
    const name = parseTableName(table);
    if (loadId === undefined || !lookUpTable(context, name)) return false;
    return hasLoad(context.state, requireTable(context, name, 'insert'), loadId);
  }

  #toCreate(context: StatementContext): query.NewTable | undefined {
    const { table, create } = this.#command;
    return create?.ifNotExists && lookUpTable(context, parseTableName(table)) ? undefined : create;
  }

  async #target(context: StatementContext, create: query.NewTable | undefined): Promise<Table> {
    const table = parseTableName(this.#command.table);
    if (!create) return requireTable(context, table, 'insert');
    const declared = decodeSchema(this.#schema).fields.map(({ metadata }) => metadata.get(TYPE_KEY));
    const columns = this.#importer.fields.map(({ name, type }, at) => ({
      name,
      type: declared[at] ? parseTypeName(declared[at]) : type,
      notNull: false,
    }));
    const shardKey = create.shardKey.map((key) =>
      columns.some(({ name }) => name === key) ? key : parseIdentifier(key),
    );
    const definition = {
      kind: 'stored' as const,
      shard: create.mirror ? ('all' as const) : undefined,
      shardKey,
      sortKey: [],
    };
    return defineTable(context, { table, columns, definition, constraints: [], temporary: false });
  }

  async #write(context: StatementContext, table: Table, rows: Branch): Promise<Written[]> {
    if (this.#command.upsert) return loadLatest(context, table, rows, this.#chunks());
    if (table.kind !== 'stored' || isPartitioned(table) || hasIdentity(table))
      return loadStaged(context, table, rows, this.#chunks());
    return [await load(context, table, rows, this.#chunks())];
  }

  async *#chunks(): AsyncGenerator<SizedChunk> {
    for await (const { header, body } of this.#batches) {
      const chunk = this.#importer.read(header, body);
      if (chunk) yield { chunk, bytes: body.length };
    }
  }
}
