import { isUtf8 } from 'node:buffer';
import { ColonnadeError } from '@colonnade/protocol';

export function violation(message: string): ColonnadeError {
  return new ColonnadeError('08P01', message);
}

export function decodeText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  throw new ColonnadeError('22021', 'invalid byte sequence for encoding "UTF8"');
}

/** Reads the fields of a client's message, or of a binary value, in order. */
export class Body {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  bytes(count: number): Buffer {
    if (count < 0 || this.#at + count > this.#bytes.length) throw violation('insufficient data left in message');
    this.#at += count;
    return this.#bytes.subarray(this.#at - count, this.#at);
  }

  rest(): Buffer {
    return this.bytes(this.#bytes.length - this.#at);
  }

  character(): string {
    return this.bytes(1).toString('latin1');
  }

  int16(): number {
    return this.bytes(2).readInt16BE();
  }

  int32(): number {
    return this.bytes(4).readInt32BE();
  }

  int64(): bigint {
    return this.bytes(8).readBigInt64BE();
  }

  string(): string {
    const text = decodeText(this.bytes(this.#bytes.indexOf(0, this.#at) - this.#at));
    this.#at++;
    return text;
  }

  /** Bytes after their length, which is -1 for NULL. */
  value(): Buffer | undefined {
    const length = this.int32();
    return length === -1 ? undefined : this.bytes(length);
  }

  /** Items after their number. */
  list<T>(read: () => T): T[] {
    return Array.from({ length: this.bytes(2).readUInt16BE() }, read);
  }

  end(): void {
    if (this.#at < this.#bytes.length) throw violation('invalid message format');
  }
}
