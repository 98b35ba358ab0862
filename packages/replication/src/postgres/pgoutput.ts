// Version 1 of PostgreSQL's logical replication messages, with values as text.
import { ColonnadeError } from '@colonnade/protocol';

/** Stands for a large value that an update left alone, and that PostgreSQL therefore does not send. */
export const UNCHANGED: unique symbol = Symbol('unchanged');

export type Tuple = (string | null | typeof UNCHANGED)[];

export interface Relation {
  readonly id: number;
  readonly schema: string;
  readonly name: string;
  readonly columns: readonly string[];
  /** The OID of each column's type. */
  readonly types: readonly number[];
  /** The positions of the columns that identify a row. */
  readonly key: readonly number[];
  /** REPLICA IDENTITY FULL */
  readonly whole: boolean;
}

export type RowMessage = { readonly relation: number } & (
  | { readonly kind: 'insert'; readonly row: Tuple }
  /** It has an old row only if the key has changed, is large, or is the whole row. */
  | { readonly kind: 'update'; readonly old: Tuple | undefined; readonly row: Tuple }
  | { readonly kind: 'delete'; readonly old: Tuple }
);

export interface Begin {
  readonly kind: 'begin';
  /** Where the transaction's commit record starts. */
  readonly lsn: bigint;
  /** Of the commit, in microseconds. */
  readonly time: bigint;
  readonly xid: number;
}

export type Message =
  | RowMessage
  | Begin
  /** Everything before `lsn` has been sent. */
  | { readonly kind: 'commit' | 'keepalive'; readonly lsn: bigint }
  | { readonly kind: 'relation'; readonly relation: Relation }
  | { readonly kind: 'truncate'; readonly relations: readonly number[] };

/** Nothing for the messages about types and origins, which text values do not need. */
export function decodeMessage(bytes: Buffer): Message | undefined {
  const reader = new Reader(bytes);
  const kind = reader.letter();
  switch (kind) {
    case 'B':
      return { kind: 'begin', lsn: reader.long(), time: reader.long(), xid: reader.number(4) };
    case 'C':
      return { kind: 'commit', lsn: reader.skip(9).long() };
    case 'R':
      return { kind: 'relation', relation: relationFrom(reader) };
    case 'I':
      return { kind: 'insert', relation: reader.number(4), row: reader.skip(1).tuple() };
    case 'U': {
      const relation = reader.number(4);
      if (reader.letter() === 'N') return { kind: 'update', relation, old: undefined, row: reader.tuple() };
      return { kind: 'update', relation, old: reader.tuple(), row: reader.skip(1).tuple() };
    }
    case 'D':
      return { kind: 'delete', relation: reader.number(4), old: reader.skip(1).tuple() };
    case 'T': {
      const relations: number[] = [];
      const count = reader.number(4);
      for (reader.skip(1); relations.length < count; ) relations.push(reader.number(4));
      return { kind: 'truncate', relations };
    }
    case 'Y':
    case 'O':
      return undefined;
    default:
      throw malformed(`of the unknown kind "${kind}"`);
  }
}

function relationFrom(reader: Reader): Relation {
  const [id, schema, name, identity] = [reader.number(4), reader.name(), reader.name(), reader.letter()];
  const columns = Array.from({ length: reader.number(2) }, () => {
    const column = { isKey: reader.number(1) === 1, name: reader.name(), type: reader.number(4) };
    reader.skip(4);
    return column;
  });
  const key = columns.flatMap(({ isKey }, at) => (isKey ? [at] : []));
  const types = columns.map(({ type }) => type);
  return { id, schema, name, columns: columns.map((column) => column.name), types, key, whole: identity === 'f' };
}

function malformed(how: string): ColonnadeError {
  return new ColonnadeError('08P01', `a replication message is ${how}`);
}

class Reader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  skip(length: number): this {
    this.#take(length);
    return this;
  }

  number(length: number): number {
    return this.#bytes.readUIntBE(this.#take(length), length);
  }

  letter(): string {
    return String.fromCharCode(this.number(1));
  }

  long(): bigint {
    return this.#bytes.readBigUInt64BE(this.#take(8));
  }

  name(): string {
    const name = this.#text(this.#bytes.indexOf(0, this.#at) - this.#at);
    this.skip(1);
    return name;
  }

  tuple(): Tuple {
    const values: Tuple = [];
    for (let left = this.number(2); left > 0; left--) {
      const kind = this.letter();
      if (kind === 't') values.push(this.#text(this.number(4)));
      else if (kind === 'n' || kind === 'u') values.push(kind === 'n' ? null : UNCHANGED);
      else throw malformed('not in text');
    }
    return values;
  }

  #text(length: number): string {
    return this.#bytes.toString('utf8', this.#take(length), this.#at);
  }

  /** Gives where the bytes start. */
  #take(length: number): number {
    if (length < 0 || this.#at + length > this.#bytes.length) throw malformed('cut short');
    this.#at += length;
    return this.#at - length;
  }
}
