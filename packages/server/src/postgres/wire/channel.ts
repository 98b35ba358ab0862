import type { Socket } from 'node:net';
import { type SecureContext, TLSSocket } from 'node:tls';
import { abortable, ColonnadeError, present } from '@colonnade/protocol';
import { Body, violation } from './body.ts';

/** How much is read ahead, and how much is gathered before it is written. */
const BUFFERED_BYTES = 64 * 1024;
const MAX_STALL_MS = 600_000;
const MAX_FAREWELL_MS = 1000;

export interface Message {
  readonly type: string;
  readonly body: Body;
}

/** A client's socket as messages in and bytes out, with back-pressure both ways. */
export class Channel {
  /** How many messages with a type have been read. */
  messagesRead = 0;
  #socket: Socket;
  readonly #closed = new AbortController();
  /** Its first `#size` bytes have been read from the socket, and those before `#at` are done with. */
  #input: Buffer = Buffer.alloc(0);
  #at = 0;
  #size = 0;
  #wanted = 0;
  #arrived = (): void => {};
  #output: Uint8Array[] = [];
  #outputBytes = 0;

  constructor(socket: Socket) {
    this.#socket = socket;
    this.#attach();
  }

  /** Aborts when nothing more can be read or written. */
  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  get encrypted(): boolean {
    return this.#socket instanceof TLSSocket;
  }

  /** Answers a request for TLS. What came before the answer could have been put there by anyone. */
  startTls(secureContext: SecureContext): void {
    if (this.#at < this.#size) throw violation('received unencrypted data after SSL request');
    this.#socket.off('data', this.#receive).write('S');
    this.#socket = new TLSSocket(this.#socket, { isServer: true, secureContext });
    this.#attach();
  }

  /** The first messages of a connection have no type. */
  async readUntyped(maxBytes: number): Promise<Body> {
    return this.#readBody(0, maxBytes);
  }

  async read(maxBytes: number, signal?: AbortSignal): Promise<Message> {
    const type = await this.peekType(signal);
    const body = await this.#readBody(1, maxBytes, signal);
    this.messagesRead++;
    return { type, body };
  }

  /** The next messages, as far as they have come whole. They are still to be read. */
  *arrived(): Generator<Message> {
    const input = this.#input.subarray(0, this.#size);
    for (let at = this.#at; at + 5 <= input.length; ) {
      const end = at + 1 + input.readUInt32BE(at + 1);
      if (end < at + 5 || end > input.length) return;
      yield { type: String.fromCharCode(present(input[at])), body: new Body(input.subarray(at + 5, end)) };
      at = end;
    }
  }

  async peekType(signal?: AbortSignal): Promise<string> {
    await this.#fill(1, signal);
    return String.fromCharCode(present(this.#input[this.#at]));
  }

  send(bytes: Uint8Array): void {
    this.#output.push(bytes);
    this.#outputBytes += bytes.length;
  }

  /** Takes back the last of these messages that is still unsent, with those after it, if they are all of these types. */
  withdraw(message: Uint8Array, followers: string): void {
    const at = this.#output.lastIndexOf(message);
    if (at < 0 || !this.#output.slice(at + 1).every(([type = 0]) => followers.includes(String.fromCharCode(type))))
      return;
    for (const { length } of this.#output.splice(at)) this.#outputBytes -= length;
  }

  async flushIfFull(): Promise<void> {
    if (this.#outputBytes >= BUFFERED_BYTES) await this.flush();
  }

  /** Once it resolves, what was sent may be written over. */
  async flush(): Promise<void> {
    this.closed.throwIfAborted();
    const written = new Promise((resolve) => this.#socket.write(this.#takeOutput(), resolve));
    if (this.#socket.writableLength === 0) return;
    const stalled = setTimeout(() => this.#socket.destroy(), MAX_STALL_MS);
    await abortable(written, this.closed).finally(() => clearTimeout(stalled));
  }

  /** Sends what is waiting, if the client takes it soon. */
  close(): void {
    if (this.closed.aborted) return;
    this.#abandon();
    // Closing a socket that has unread bytes resets it, and the client would never see the last message.
    this.#socket.off('data', this.#receive).resume().end(this.#takeOutput());
    setTimeout(() => this.#socket.destroy(), MAX_FAREWELL_MS).unref();
  }

  #attach(): void {
    this.#socket.on('data', this.#receive).on('error', this.#abandon).on('close', this.#abandon).resume();
  }

  readonly #abandon = (): void => {
    this.#closed.abort(new ColonnadeError('08006', 'the connection to the client was lost'));
    this.#arrived();
  };

  /** Bytes are never moved or written over, since messages are views of them. */
  readonly #receive = (bytes: Buffer): void => {
    const unread = this.#size - this.#at;
    if (unread === 0) [this.#input, this.#at, this.#size] = [bytes, 0, bytes.length];
    else {
      if (this.#size + bytes.length > this.#input.length) {
        const grown = Buffer.allocUnsafe(2 * unread + bytes.length);
        this.#input.copy(grown, 0, this.#at, this.#size);
        [this.#input, this.#at, this.#size] = [grown, 0, unread];
      }
      this.#size += bytes.copy(this.#input, this.#size);
    }
    if (unread + bytes.length >= Math.max(this.#wanted, BUFFERED_BYTES)) this.#socket.pause();
    if (unread + bytes.length >= this.#wanted) this.#arrived();
  };

  async #fill(count: number, signal: AbortSignal | undefined): Promise<void> {
    this.#wanted = count;
    if (this.#size - this.#at < BUFFERED_BYTES || this.#size - this.#at < count) this.#socket.resume();
    while (this.#size - this.#at < count && !this.closed.aborted) {
      if (this.#at === this.#size) [this.#input, this.#at, this.#size] = [Buffer.alloc(0), 0, 0];
      const arrival = new Promise<void>((resolve) => {
        this.#arrived = resolve;
      });
      await abortable(arrival, signal);
    }
    this.closed.throwIfAborted();
  }

  /** Takes nothing until the whole message is there, so a wait that is given up loses no bytes. */
  async #readBody(typeBytes: number, maxBytes: number, signal?: AbortSignal): Promise<Body> {
    await this.#fill(typeBytes + 4, signal);
    const length = this.#input.readUInt32BE(this.#at + typeBytes);
    if (length < 4 || length > maxBytes)
      throw new BrokenStream(`invalid message length: the limit is ${maxBytes} bytes`);
    await this.#fill(typeBytes + length, signal);
    const start = this.#at + typeBytes;
    this.#at = start + length;
    return new Body(this.#input.subarray(start + 4, this.#at));
  }

  #takeOutput(): Uint8Array {
    const bytes = this.#output.length === 1 ? present(this.#output[0]) : Buffer.concat(this.#output);
    this.#output = [];
    this.#outputBytes = 0;
    return bytes;
  }
}

/** After it, nobody can tell where the client's next message starts. */
export class BrokenStream extends ColonnadeError {
  constructor(message: string) {
    super('08P01', message);
  }
}
