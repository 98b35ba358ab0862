import { statfsSync } from 'node:fs';
import { SPILL_HINTS } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';

/** A node's disk. Rows stop short of filling it, so that the commit log, and with it DROP, still has room. */
export class Disk {
  readonly #node: string;
  readonly #directory: string;
  readonly #reserve: number;

  constructor(node: string, directory: string, reserve: number) {
    this.#node = node;
    this.#directory = directory;
    this.#reserve = reserve;
  }

  hasRoom(bytes: number): boolean {
    return this.shortfall(bytes) === 0;
  }

  /** How much must be freed before so many bytes fit. */
  shortfall(bytes: number): number {
    return Math.max(0, bytes + this.#reserve - this.#free);
  }

  checkRoom(bytes: number): void {
    if (this.hasRoom(bytes)) return;
    throw new ColonnadeError('53100', `the disk of node "${this.#node}" is nearly full`, {
      detail: `It has ${Math.floor(this.#free / 2 ** 20)} MB free, and keeps ${Math.ceil(this.#reserve / 2 ** 20)} MB in reserve.`,
      hint: SPILL_HINTS[53100],
    });
  }

  get #free(): number {
    const { bavail, bsize } = statfsSync(this.#directory);
    return bavail * bsize;
  }
}
