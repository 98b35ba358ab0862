import { ColonnadeError } from '@colonnade/protocol';

/** What a definition that has changed, or a table that no longer has the publisher's rows, makes a change fail with. */
const MISFITS = /^(2[123]|0A000|P0002|42P01|42703|55000)/;

/** What a mirror's failed attempts have taught it. All of it can be learnt again, so none is stored. */
export class Doubts {
  /** Whether the definitions must be read at a new snapshot, before any change is applied. */
  stale = false;
  /** The tables to copy again. */
  readonly tables: Set<number> = new Set();
  /** By table: the numbers of the columns in which a NaN has come. */
  readonly nans: Map<number, number[]> = new Map();
  /** The names of the tables whose changes have been read. */
  readonly touched: Map<number, string> = new Map();
  #news = false;

  /** Gives the error that ends the attempt. */
  raise(table?: number): ColonnadeError {
    this.#news = !this.stale || (table !== undefined && !this.tables.has(table));
    this.stale = true;
    if (table !== undefined) this.tables.add(table);
    return new ColonnadeError('55006', 'its definitions have changed');
  }

  raiseNaN(table: number, columns: readonly number[]): ColonnadeError {
    this.nans.set(table, [...(this.nans.get(table) ?? []), ...columns]);
    const error = this.raise();
    this.#news = true;
    return error;
  }

  /** The tables are as the publisher's were. The stream begins again, so that it describes them anew. */
  settle(): ColonnadeError {
    this.stale = false;
    this.tables.clear();
    this.nans.clear();
    this.#news = true;
    return new ColonnadeError('55006', 'its definitions have been followed');
  }

  /** Whether the next attempt will differ from the one that has failed so. */
  learnFrom({ code, message }: ColonnadeError): boolean {
    if (!this.#news && MISFITS.test(code)) {
      const named = [...this.touched].find(([id, name]) => !this.tables.has(id) && message.includes(`"${name}`));
      this.raise(this.stale ? named?.[0] : undefined);
    }
    const news = this.#news;
    this.#news = false;
    this.touched.clear();
    return news;
  }
}
