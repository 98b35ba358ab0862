import type { Rights } from '@colonnade/catalog';
import type { Run } from '@colonnade/executor';
import type { Reset } from './entry.ts';

/** A plan costs about a millisecond to describe, so only a query that did real work has one kept. */
const NOTABLE = { milliseconds: 50, bytes: 2 ** 18 };

/** What the queries of one statement have used. */
export class Usage {
  bytesRead = 0;
  bytesMoved = 0;
  memory = 0;
  waitedMs = 0;
  confidential = false;
  /** The longest of them, if it is notable. */
  main: Run | undefined;
  readonly resets: (Reset & { readonly at: number })[] = [];
  #queuedAt: number | undefined;

  add(run: Run, rights: Rights): void {
    const { plan, measurements, scans } = run;
    const read = scans.reduce((sum, { bytes }) => sum + bytes, 0);
    const moved = measurements.tasks.reduce((sum, { bytesMoved }) => sum + bytesMoved, 0);
    this.bytesRead += read;
    this.bytesMoved += moved;
    this.memory = Math.max(this.memory, run.memory);
    this.confidential ||=
      plan.confidential === true || (!rights.admin && scans.some(({ scan }) => !rights.readsAll(scan.table)));
    const isNotable =
      measurements.milliseconds >= NOTABLE.milliseconds || (!run.lookup && read + moved >= NOTABLE.bytes);
    if (isNotable && measurements.milliseconds >= (this.main?.measurements.milliseconds ?? 0)) this.main = run;
  }

  get queued(): boolean {
    return this.#queuedAt !== undefined;
  }

  set queued(queued: boolean) {
    if (this.#queuedAt === undefined && !queued) return;
    const now = performance.now();
    this.waitedMs += now - (this.#queuedAt ?? now);
    this.#queuedAt = queued ? now : undefined;
  }
}
