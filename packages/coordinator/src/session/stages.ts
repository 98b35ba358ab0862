import { BIGINT, type SqlType } from '@colonnade/catalog';
import type { Inbox, Worker } from '@colonnade/executor';
import { type Batch, chunkOf, type Input } from '@colonnade/kernel';
import type { Branch, ColumnMaker, Relation } from '@colonnade/sql';

/** What one statement keeps in memory of its staged rows. */
const ALLOWANCE = 64 * 2 ** 20;

/** Rows that a statement has computed once, and keeps on the coordinator for its later steps. */
export class Stage {
  readonly name: string;
  readonly types: readonly SqlType[];
  readonly batches: Batch[] = [];
  rows = 0;
  ready: () => Promise<unknown> = async () => {};
  readonly #keep: (batches: AsyncIterable<Batch>) => Promise<Batch[]>;

  constructor(name: string, types: readonly SqlType[], keep: (batches: AsyncIterable<Batch>) => Promise<Batch[]>) {
    this.name = name;
    this.types = types;
    this.#keep = keep;
  }

  async fill(batches: AsyncIterable<Batch>): Promise<this> {
    this.add(await this.#keep(batches));
    return this;
  }

  /** For rows that are not made unless a query reads them. */
  fillWhenRead(batches: AsyncIterable<Batch>): void {
    let filling: Promise<unknown> | undefined;
    this.ready = () => {
      filling ??= this.fill(batches);
      return filling;
    };
  }

  /** Batches that another stage of the statement keeps already. */
  add(batches: readonly Batch[]): void {
    for (const batch of batches) {
      this.batches.push(batch);
      this.rows += batch.rows;
    }
  }

  /** Its columns from one position up to another, as a plan. */
  branch(newColumn: ColumnMaker, from = 0, to = this.types.length): Branch {
    const columns = this.types.slice(from, to).map((type, index) => newColumn(`c${from + index}`, type));
    return {
      columns,
      plan: { kind: 'provided', name: this.name, columns, sources: columns.map((_, index) => from + index) },
    };
  }

  /** With the columns c0, c1 and so on, and `place`, which numbers the rows in their order. */
  relation(): Relation {
    const columns = [
      ...this.types.map((type, index) => ({ name: `c${index}`, type })),
      { name: 'place', type: BIGINT },
    ];
    return { kind: 'provided', schema: '', name: this.name, key: this.name, columns };
  }

  chunks(sources: readonly number[]): Input['chunks'] {
    let place = 0;
    return this.batches.map((batch) => {
      const columns = sources.map((source) => (source < this.types.length ? source : { countFrom: place }));
      place += batch.rows;
      return { chunk: chunkOf(batch, this.types), columns };
    });
  }
}

/** The stages of one statement. They spill to disk, and outlive its commit, since RETURNING is sent after that. */
export class Stages {
  readonly #worker: Worker;
  readonly #stages = new Map<string, Stage>();
  #inbox: Inbox | undefined;
  #fills = 0;

  constructor(worker: Worker) {
    this.#worker = worker;
  }

  create(types: readonly SqlType[]): Stage {
    const stage = new Stage(`staged rows ${this.#stages.size + 1}`, types, (batches) => this.#keep(batches));
    this.#stages.set(stage.name, stage);
    return stage;
  }

  find(name: string): Stage | undefined {
    return this.#stages.get(name);
  }

  /** Comes before whatever was made of the rows is kept: those that were spilled are read from a disk, which may fail. */
  async checkUnchanged(): Promise<void> {
    await this.#inbox?.checkUnchanged();
  }

  /** For a statement that goes on without them. */
  async finish(): Promise<void> {
    await this.checkUnchanged();
    this.clear();
  }

  clear(): void {
    this.#inbox?.close();
    this.#inbox = undefined;
    this.#stages.clear();
  }

  async #keep(batches: AsyncIterable<Batch>): Promise<Batch[]> {
    this.#inbox ??= this.#worker.newInbox(ALLOWANCE);
    const [inbox, fill] = [this.#inbox, this.#fills++];
    for await (const batch of batches) await inbox.add(fill, batch);
    return inbox.batches(fill);
  }
}
