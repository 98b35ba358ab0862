import { statfsSync } from 'node:fs';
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

  checkRoom(bytes: number): void {
    const { bavail, bsize } = statfsSync(this.#directory);
    if (bavail * bsize - bytes >= this.#reserve) return;
    throw new ColonnadeError('53100', `the disk of node "${this.#node}" is nearly full`, {
      detail: `It has ${Math.floor((bavail * bsize) / 2 ** 20)} MB free, and keeps ${Math.ceil(this.#reserve / 2 ** 20)} MB in reserve.`,
      hint: 'Drop or truncate tables, make room on that disk, or lower the setting disk_reserve.',
    });
  }
}
