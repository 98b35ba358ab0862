import type { Table, TableColumn } from '@colonnade/catalog';
import { type ArrowMessage, decodeSchema } from '@colonnade/client';
import { ArrowImporter, TYPE_KEY } from '@colonnade/kernel';
import { ColonnadeError, present, type query } from '@colonnade/protocol';
import { type Branch, bindProvidedInsert, parseIdentifier, parseTypeName, type TableName } from '@colonnade/sql';
import { defineTable } from '../definitions/tables/create-table.ts';
import { lookUpTable, requireSomeColumn } from '../names/lookup.ts';
import { bindContext, policiesOn } from '../names/relations.ts';
import { typeCatalog } from '../names/types.ts';
import { callsSequences } from '../queries/run-query.ts';
import type { NameContext, Using, WriteContext } from '../session/contexts.ts';
import type { Result } from '../statements/result.ts';
import { addWritten } from '../writes/add-written.ts';
import type { SizedChunk } from '../writes/by-key/change.ts';
import { withDenials } from '../writes/column-rights.ts';
import { FirstWrite } from '../writes/first-write.ts';
import { inserted } from '../writes/insert.ts';
import { takesRowsDirectly } from '../writes/insert-rows.ts';
import { load, loadLatest, loadStaged } from '../writes/load.ts';
import { hasLoad, recordLoad } from '../writes/load-ids.ts';
import { addReplacing, checkUpsert } from '../writes/replace-rows.ts';
import type { Written } from '../writes/store.ts';
import { checkWritable } from '../writes/targets.ts';

const MAX_LOAD_ID = 256;

type Command = Omit<query.Insert, 'table'> & { readonly table: TableName };

/** Is given the columns of the table as the insert finds it, which are none if the insert makes it. */
export type OpenRows = (columns: readonly TableColumn[]) => {
  schema: Uint8Array;
  batches: AsyncIterable<ArrowMessage>;
  /** Our own reader has made them, so an array may have a shape. */
  mayBeShaped?: boolean;
};

/** Inserts a client's Arrow batches. The stream is read once: if the commit is tried again, its segments are reused. */
export class InsertStream {
  readonly #command: Command;
  readonly #open: OpenRows;
  #rows: (ReturnType<OpenRows> & { importer: ArrowImporter }) | undefined;
  #first: FirstWrite | undefined;

  constructor(command: Command, open: OpenRows) {
    if ((command.loadId?.length ?? 0) > MAX_LOAD_ID)
      throw new ColonnadeError('54000', `a load's id has at most ${MAX_LOAD_ID} characters`);
    this.#command = command;
    this.#open = open;
  }

  async run(context: WriteContext & Using<'cluster' | 'seal'>): Promise<Result> {
    if (this.#loadedAlready(context)) return { ...inserted(0), alreadyLoaded: true };
    const { loadId, upsert } = this.#command;
    const create = this.#toCreate(context);
    const table = await this.#target(context, create);
    checkWritable(table);
    if (upsert) checkUpsert(context, table);
    const { fields } = this.#opened(table.columns).importer;
    const rows = bindProvidedInsert('rows', fields, withDenials(context, table, table), bindContext(context));
    this.#first ??= new FirstWrite(context, table, await this.#write(context, table, rows));
    const written = await this.#first.writtenIn(context, table);
    recordLoad(context, table, loadId, written);
    if (upsert) return inserted(await addReplacing(context, written));
    return inserted(await addWritten(context, written, { cause: 'insert' }));
  }

  #opened(columns: readonly TableColumn[]): { schema: Uint8Array; importer: ArrowImporter } {
    if (this.#rows) return this.#rows;
    const rows = this.#open(columns);
    this.#rows = { ...rows, importer: new ArrowImporter(rows.schema, rows) };
    return this.#rows;
  }

  #loadedAlready(context: NameContext): boolean {
    const { table: name, loadId } = this.#command;
    if (loadId === undefined || !lookUpTable(context, name)) return false;
    return hasLoad(context.state, requireSomeColumn(context, name, 'insert'), loadId);
  }

  #toCreate(context: NameContext): query.NewTable | undefined {
    const { table, create } = this.#command;
    return create?.ifNotExists && lookUpTable(context, table) ? undefined : create;
  }

  async #target(context: WriteContext & Using<'cluster' | 'seal'>, create: query.NewTable | undefined): Promise<Table> {
    const { table } = this.#command;
    if (!create) return requireSomeColumn(context, table, 'insert');
    const { schema, importer } = this.#opened([]);
    const declared = decodeSchema(schema).fields.map(({ metadata }) => metadata.get(TYPE_KEY));
    const columns = importer.fields.map(({ name, type }, at) => ({
      name,
      type: declared[at] ? parseTypeName(declared[at], typeCatalog(context)) : type,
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

  async #write(context: WriteContext, table: Table, rows: Branch): Promise<Written[]> {
    if (this.#command.upsert) return loadLatest(context, table, rows, this.#chunks());
    const policies = policiesOn(context, table)?.written('insert', false);
    if (policies || !takesRowsDirectly(table) || callsSequences(rows.plan))
      return loadStaged(context, table, rows, this.#chunks(), policies);
    return [await load(context, table, rows, this.#chunks())];
  }

  async *#chunks(): AsyncGenerator<SizedChunk> {
    const { batches, importer } = present(this.#rows);
    for await (const { header, body } of batches) {
      const chunk = importer.readInPlace(header, body);
      if (chunk) yield { chunk, bytes: body.length };
    }
  }
}
