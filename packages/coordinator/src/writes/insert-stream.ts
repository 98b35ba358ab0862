import { dataOf, type Segment, type Table } from '@colonnade/catalog';
import type { ArrowMessage } from '@colonnade/client';
import { ArrowImporter } from '@colonnade/kernel';
import { ColonnadeError, type query } from '@colonnade/protocol';
import { bindProvidedInsert, parseIdentifier, parseTableName } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { defineTable } from '../statements/create-table.ts';
import { inserted } from '../statements/insert.ts';
import type { Result } from '../statements/result.ts';
import { addSegments, load, type SizedChunk } from './load.ts';
import { checkWritable, routesInto } from './routes.ts';

/** Inserts a client's Arrow batches. The stream is read once: if the commit is tried again, its segments are reused. */
export class InsertStream {
  readonly #command: query.Insert;
  readonly #importer: ArrowImporter;
  readonly #batches: AsyncIterable<ArrowMessage>;
  #written: { readonly segments: Segment[][]; readonly definitions: string } | undefined;

  constructor(command: query.Insert, schema: Uint8Array, batches: AsyncIterable<ArrowMessage>) {
    this.#command = command;
    this.#importer = new ArrowImporter(schema);
    this.#batches = batches;
  }

  async run(context: StatementContext): Promise<Result> {
    const table = await this.#target(context);
    checkWritable(table);
    const routes = routesInto(
      context,
      table,
      bindProvidedInsert('rows', this.#importer.fields, table, bindContext(context)),
    );
    const definitions = JSON.stringify(
      routes.map(({ table: { id, columns, placement } }) => [
        this.#command.create ?? [id, dataOf(context.state, id).constrainedAt],
        columns,
        placement,
      ]),
    );
    this.#written ??= { segments: await load(context, routes, this.#chunks()), definitions };
    if (this.#written.definitions !== definitions) {
      throw new ColonnadeError(
        '40000',
        `table "${table.name}" was changed during the insert, and nothing was inserted`,
      );
    }
    return inserted(addSegments(context, routes, this.#written.segments));
  }

  async #target(context: StatementContext): Promise<Table> {
    const { create } = this.#command;
    const table = parseTableName(this.#command.table);
    if (!create) return requireTable(context, table, 'insert');
    const columns = this.#importer.fields.map((field) => ({ ...field, notNull: false }));
    const shardKey = create.shardKey.map((key) =>
      columns.some(({ name }) => name === key) ? key : parseIdentifier(key),
    );
    const definition = {
      kind: 'stored' as const,
      shard: create.mirror ? ('all' as const) : undefined,
      shardKey,
      sortKey: [],
    };
    return defineTable(context, { table, columns, definition });
  }

  async *#chunks(): AsyncGenerator<SizedChunk> {
    for await (const { header, body } of this.#batches) {
      const chunk = this.#importer.read(header, body);
      if (chunk) yield { chunk, bytes: body.length };
    }
  }
}
