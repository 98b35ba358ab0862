import { abortable } from '@colonnade/protocol';
import { native } from '../addon.ts';
import { type Batch, unpacked } from '../arrow/messages.ts';
import type { Links } from './links.ts';
import type { Handle, Routes } from './native.ts';
import { succeeded } from './outcome.ts';

/** The last two count each copy that is for another node. */
export type SentCounts = Readonly<Record<'rows' | 'bytes' | 'rowsSent' | 'bytesSent', number>>;

/** Sends rows over links: those of a query that is given it, or batches that are added one at a time. */
export class Sender {
  readonly handle: Handle<'sender'>;
  readonly #links: Handle<'links'>;
  readonly #signal: AbortSignal;

  constructor({ handle }: Links, routes: Routes, signal: AbortSignal) {
    this.handle = native(({ exchange }) => exchange.openSender(handle, routes));
    this.#links = handle;
    this.#signal = signal;
  }

  /** With back-pressure. */
  async add(batch: Batch, part: number): Promise<void> {
    const outcome = native(({ exchange }) => exchange.sendBatch(this.#links, this.handle, part, unpacked(batch)));
    await succeeded(abortable(outcome, this.#signal));
  }

  /** Until this is called, no receiver has all its rows. It resolves once they all do. */
  async finish(): Promise<SentCounts> {
    const outcome = native(({ exchange }) => exchange.finishSending(this.#links, this.handle));
    await succeeded(abortable(outcome, this.#signal));
    const [rows, bytes, rowsSent, bytesSent] = native(({ exchange }) => exchange.sentCounts(this.handle));
    return { rows, bytes, rowsSent, bytesSent };
  }

  close(): void {
    native(({ exchange }) => exchange.release(this.handle));
  }
}
