import { ColonnadeError } from '@colonnade/protocol';
import { disconnect } from '@colonnade/sources';
import { quoteIdentifier } from '@colonnade/sql';
import type pg from 'pg';
import { CopyStream } from './copy-stream.ts';
import { formatLsn } from './lsn.ts';
import { decodeMessage, type Message } from './pgoutput.ts';

/** The server hears from us this often, whatever we are doing, and is given up if it stays silent for so many turns. */
const STATUS_MS = 5000;
const SILENT_TURNS = 24;
/** Two positions and a time come between the letter and the message. */
const DATA_OFFSET = 25;
const MICROSECONDS_TO_2000 = 946_684_800_000_000n;

/** The messages of a replication slot, from a position on. */
export class WalStream {
  readonly #stream: CopyStream<Message>;
  readonly #timer: NodeJS.Timeout;
  #messages: readonly Message[] = [];
  #at = 0;
  #confirmed: bigint;
  #silentTurns = 0;
  #answered = false;

  constructor(client: pg.Client, slot: string, publications: readonly string[], from: bigint) {
    const names = publications.map(quoteIdentifier).join().replaceAll("'", "''");
    const options = `proto_version '1', publication_names '${names}'`;
    const command = `START_REPLICATION SLOT ${quoteIdentifier(slot)} LOGICAL ${formatLsn(from)} (${options})`;
    this.#confirmed = from;
    this.#stream = new CopyStream(client, command, (data) => this.#decode(data));
    this.#timer = setInterval(() => {
      if (!this.#stream.resting && ++this.#silentTurns > SILENT_TURNS) disconnect(client);
      else this.#sendStatus(true);
    }, STATUS_MS);
  }

  get hasMore(): boolean {
    return this.#at < this.#messages.length || !this.#stream.isEmpty;
  }

  /** The next message of those that `fill` has fetched. */
  next(): Message | undefined {
    return this.#at < this.#messages.length ? this.#messages[this.#at++] : undefined;
  }

  /** Takes back the message that `next` has just given. */
  unread(): void {
    this.#at--;
  }

  /** For when `next` has given nothing. */
  async fill(waitMs: number): Promise<void> {
    const messages = await this.#stream.take(waitMs);
    if (!messages) throw new ColonnadeError('08006', 'it has ended the replication stream');
    this.#messages = messages;
    this.#at = 0;
  }

  /** Lets the server forget all before a position, which must be durable here. */
  confirm(lsn: bigint, wantsReply: boolean): void {
    this.#confirmed = lsn;
    this.#sendStatus(wantsReply);
  }

  /** Whether anything has come since this was last asked. */
  hasAnswered(): boolean {
    const answered = this.#answered;
    this.#answered = false;
    return answered;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #decode(data: Buffer): Message | undefined {
    this.#silentTurns = 0;
    this.#answered = true;
    if (data.toString('latin1', 0, 1) === 'w') return decodeMessage(data.subarray(DATA_OFFSET));
    // A server that is shutting down asks again at each answer, until all is confirmed: `confirm` will answer that.
    if (data.at(-1) === 1 && data.readBigUInt64BE(1) <= this.#confirmed) this.#sendStatus(false);
    return { kind: 'keepalive', lsn: data.readBigUInt64BE(1) };
  }

  /** Written, flushed and applied are all one position here. */
  #sendStatus(wantsReply: boolean): void {
    const status = Buffer.alloc(34);
    status.write('r');
    for (const offset of [1, 9, 17]) status.writeBigUInt64BE(this.#confirmed, offset);
    status.writeBigInt64BE(BigInt(Date.now()) * 1000n - MICROSECONDS_TO_2000, 25);
    status.writeUInt8(Number(wantsReply), 33);
    this.#stream.send(status);
  }
}
