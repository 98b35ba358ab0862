import type { MirroredColumn, MirroredTable, MirroredType } from '@colonnade/catalog';
import type { PartitionKeys } from '../postgres/partition-keys.ts';
import type { Begin, Relation, RowMessage, Tuple } from '../postgres/pgoutput.ts';
import { Relations } from '../postgres/relations.ts';
import { lacksNaN } from './column-types.ts';
import { columnsOf } from './compare.ts';
import type { Doubts } from './doubts.ts';

/** A table whose changes are wanted, as it was before all of them and after. */
export interface Span {
  readonly old: MirroredTable;
  readonly now: MirroredTable;
  readonly hasColumnList: boolean;
  /** A copy has the commits before this position. */
  readonly since?: bigint;
}

export interface Mirroring {
  readonly spans: readonly Span[];
  readonly types: readonly MirroredType[];
  readonly doubts: Doubts;
  /** Throws unless the spans hold for the transaction. */
  readonly verify: (begin: Begin) => Promise<void>;
}

interface Mapped {
  readonly relation: Relation & { readonly target: number };
  readonly columns: readonly (MirroredColumn | undefined)[];
  /** The positions of the columns that cannot hold NaN. */
  readonly scaled: readonly number[];
}

/** Tables are known by their OIDs, and columns by their places, whatever the stream calls them. */
export class MirroredRelations extends Relations {
  readonly #mirroring: Mirroring;
  readonly #spans: ReadonlyMap<number, Span>;
  readonly #mapped = new Map<number, Mapped>();
  /** Descriptions from before a table's copy, which are mapped only if they are still in force after it. */
  readonly #early = new Map<number, Relation>();
  #latest: number | undefined;
  #commit = 0n;

  constructor(mirroring: Mirroring, partitions: PartitionKeys) {
    super([], {}, partitions);
    this.#mirroring = mirroring;
    this.#spans = new Map(mirroring.spans.map((span) => [span.now.id, span]));
  }

  override verify(begin: Begin): Promise<void> {
    this.#commit = begin.lsn;
    return this.#mirroring.verify(begin);
  }

  override define(sent: Relation): void {
    const span = this.#spanAt(sent.id, this.#commit);
    if (span) this.#early.delete(sent.id);
    else this.#early.set(sent.id, sent);
    if (span) this.#mapped.set(sent.id, this.#map(sent, span));
    this.#latest = sent.id;
    super.define(this.#mapped.get(sent.id)?.relation ?? sent);
  }

  /** A partition may have come and gone between two readings of the catalog. */
  override noteChange(row?: RowMessage): void {
    const root =
      row && this.#latest !== undefined && this.#latest !== row.relation && this.#spanAt(row.relation, this.#commit);
    if (root && !root.now.partitions.some(({ id }) => id === this.#latest))
      throw this.#mirroring.doubts.raise(root.now.id);
    this.#latest = undefined;
    super.noteChange(row);
  }

  override wanted(id: number, commit: bigint): Relation | undefined {
    const early = this.#spanAt(id, commit) && this.#early.get(id);
    if (early) {
      this.#commit = commit;
      this.define(early);
      this.noteChange();
    }
    return this.#mapped.get(id)?.relation;
  }

  override fitted(message: RowMessage): RowMessage {
    const { relation, columns = [], scaled = [] } = this.#mapped.get(message.relation) ?? {};
    const row = message.kind === 'delete' ? message.old : message.row;
    const nans = scaled.filter((at) => typeof row[at] === 'string' && row[at].includes('NaN'));
    if (nans.length > 0)
      throw this.#mirroring.doubts.raiseNaN(
        message.relation,
        nans.flatMap((at) => columns[at]?.number ?? []),
      );
    if (relation?.columns.length === columns.length) return message;
    const kept = (values: Tuple): Tuple => values.filter((_, at) => columns[at]);
    if (message.kind === 'insert') return { ...message, row: kept(row) };
    if (message.kind === 'delete') return { ...message, old: kept(row) };
    return { ...message, row: kept(row), old: message.old && kept(message.old) };
  }

  #spanAt(id: number, commit: bigint): Span | undefined {
    const span = this.#spans.get(id);
    return commit >= (span?.since ?? 0n) ? span : undefined;
  }

  #map(sent: Relation, { old, now, hasColumnList }: Span): Mapped {
    const { doubts, types } = this.#mirroring;
    const columns = columnsOf(sent, old, now, hasColumnList);
    if (!columns) throw doubts.raise(now.id);
    doubts.touched.set(now.id, now.name);
    const kept = columns.filter((column) => column !== undefined);
    const relation = {
      ...sent,
      schema: now.schema,
      name: now.name,
      target: now.target,
      columns: kept.map(({ name }) => name),
      types: kept.map(({ type }) => type),
      key: kept.flatMap((column, at) => (sent.key.includes(columns.indexOf(column)) ? [at] : [])),
    };
    const scaled = columns.flatMap((column, at) => (column && !column.widened && lacksNaN(types, column) ? [at] : []));
    return { relation, columns, scaled };
  }
}
