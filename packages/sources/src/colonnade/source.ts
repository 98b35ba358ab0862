import { type ForeignTable, portableType, type SqlType, typeName } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { hasCode, present } from '@colonnade/protocol';
import { type Branch, CLUSTER_SYNTAX, dialectOf, quoteIdentifier, type RemoteDialect } from '@colonnade/sql';
import type { LRUCache } from 'lru-cache';
import { castsExactly, isTheirOwn, ownText, standsFor } from '../columns.ts';
import { cannotRead, FoundTables } from '../found-tables.ts';
import { type FoundColumn, type FoundTable, type ServerSource, sqlSplit, type Visit } from '../source.ts';
import type { Conversation, TableDescription } from './conversation.ts';

export type KnownTables = LRUCache<string, TableDescription>;

interface Context {
  readonly known: KnownTables;
  readonly conversation: Conversation;
  onLost(): void;
}

const LISTING = `SELECT c.relname AS name, c.relispartition AS partition FROM pg_namespace n
LEFT JOIN pg_class c ON c.relnamespace = n.oid AND c.relkind <> 'i' WHERE n.nspname = $1 ORDER BY 1`;

/**
 * Another Colonnade, over gRPC. A lone query over tables that are known is one message, which names the version of the
 * catalog that it relies on. Anything else runs in a transaction there.
 */
export class ColonnadeSource implements ServerSource<Branch> {
  readonly #visit: Visit;
  readonly #context: Context;
  readonly #tables: FoundTables<FoundColumn>;
  readonly #prepared: ForeignTable[] = [];
  /** The versions of the catalog from which the tables were remembered, if they were. */
  readonly #assumed = new Set<string>();
  #renewal: Promise<unknown> | undefined;

  constructor(visit: Visit, context: Context) {
    this.#visit = visit;
    this.#context = context;
    this.#tables = new FoundTables(visit.locate);
  }

  prepare(tables: readonly ForeignTable[], signal: AbortSignal): Promise<(number | undefined)[]> {
    this.#prepared.push(...tables);
    return this.#tables.learn(tables, (schema, names) =>
      this.#find(schema, names, !this.#context.conversation.begun, signal),
    );
  }

  dialect(): RemoteDialect {
    const dialect = dialectOf({
      ...CLUSTER_SYNTAX,
      input: (plan, _, { alias }) => this.#tables.source(plan, alias, readAs),
    });
    return { ...dialect, fixed: 'colonnade' };
  }

  /** It is printed only when it is read, since the columns may turn out not to be as they were remembered. */
  splits(branch: Branch): Branch[] {
    return [branch];
  }

  async *read(branch: Branch, alone: boolean, signal: AbortSignal): AsyncGenerator<Batch> {
    const { conversation } = this.#context;
    const [catalog, other] = this.#assumed;
    try {
      if (alone && !conversation.begun && !other && this.#visit.environment.timeZone === 'UTC') {
        try {
          return yield* conversation.relay(sqlSplit(this.dialect(), branch), catalog, signal);
        } catch (error) {
          // The columns are not as they were remembered. Each of these comes before any row.
          if (!hasCode(error, '55P02', '42703', '42804')) throw error;
        }
      }
      this.#renewal ??= catalog === undefined ? undefined : this.#renew(signal);
      await this.#renewal;
      yield* conversation.read(sqlSplit(this.dialect(), branch), signal);
    } catch (error) {
      this.#fail(error);
    }
  }

  async list(schema: string, signal: AbortSignal): Promise<FoundTable[] | undefined> {
    const session = await this.#context.conversation.begin(signal);
    const listed = await session.rows<{ name: string | null; partition: boolean }>(LISTING, [schema], { signal });
    if (listed.length === 0) return undefined;
    const names = listed.flatMap(({ name }) => name ?? []);
    const tables = await this.#find(schema, names, false, signal);
    return tables.map((table, at) => ({
      ...table,
      columns: table.columns.map((column) => (isTheirOwn(column.type) ? { ...column, type: undefined } : column)),
      isPartition: listed[at]?.partition ?? false,
    }));
  }

  close(): void {
    this.#context.conversation.close();
  }

  #renew(signal: AbortSignal): Promise<unknown> {
    return this.#tables.learn(this.#prepared, (schema, names) => this.#find(schema, names, false, signal));
  }

  #find(schema: string, names: readonly string[], recall: boolean, signal: AbortSignal): Promise<TableDescription[]> {
    const { known, conversation } = this.#context;
    const find = async (name: string): Promise<TableDescription> => {
      const key = `${quoteIdentifier(schema)}.${quoteIdentifier(name)}`;
      const recalled = recall ? known.get(key) : undefined;
      if (recalled) this.#assumed.add(recalled.catalog);
      const table = recalled ?? (await conversation.describe({ schema, name }, false, signal));
      known.set(key, table);
      return table;
    };
    return Promise.all(names.map(find)).catch((error: unknown) => this.#fail(error));
  }

  #fail(error: unknown): never {
    if (hasCode(error, '08001', '08006')) this.#context.onLost();
    throw error;
  }
}

function readAs(sql: string, found: FoundColumn, declared: SqlType): string {
  const [own, sent] = [present(found.type), portableType(declared)];
  if (found.nativeType === typeName(sent)) return sql;
  if (castsExactly(own, declared) || standsFor(declared, own)) return `${sql}::${typeName(sent)}`;
  if (sent.kind === 'text') return ownText(sql);
  throw cannotRead(found, declared);
}
