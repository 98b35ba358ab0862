import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { memoryPathOf } from '../directory/memory-mark.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { stampOf, type WalStamp } from './wal.ts';

/** Vouches that a member's data is what it last ran with. It is kept in the machine's memory, which no copy of a disk puts back. */
export class Voucher {
  readonly #directory: NodeDirectory;
  readonly #path: string | undefined;
  #noted: string;

  constructor(directory: NodeDirectory) {
    this.#directory = directory;
    this.#path = memoryPathOf(directory, 'etcd');
    this.#noted = this.#path && existsSync(this.#path) ? readFileSync(this.#path, 'utf8') : '';
  }

  vouchesFor(member: number): boolean {
    return existsSync(this.#directory.file('memberTrusted')) || this.#follows(member, this.#stamp());
  }

  /** For a member that has been let start, with whatever data it has. */
  begin(member: number): void {
    this.#note(member, () => true);
  }

  /** While it runs. Data that is put back under it is not vouched for. */
  renew(member: number): void {
    this.#note(member, (stamp) => this.#follows(member, stamp) || this.#noted.startsWith(`${member}/ `));
  }

  #follows(member: number, { identity, writtenAt }: WalStamp): boolean {
    const [name, notedAt] = this.#noted.split(' ');
    return name === `${member}/${identity}` && writtenAt >= Number(notedAt);
  }

  #note(member: number, accepts: (stamp: WalStamp) => boolean): void {
    try {
      rmSync(this.#directory.file('memberTrusted'), { force: true });
      const stamp = this.#stamp();
      const noted = `${member}/${stamp.identity} ${stamp.writtenAt}`;
      if (noted === this.#noted || !accepts(stamp)) return;
      this.#noted = noted;
      // In place, so that a kill at this moment does not leave it empty.
      if (this.#path) writeFileSync(this.#path, noted.padEnd(128), { flag: existsSync(this.#path) ? 'r+' : 'w' });
    } catch {
      if (this.#path) rmSync(this.#path, { force: true });
    }
  }

  #stamp(): WalStamp {
    return stampOf(this.#directory.file('etcdData'));
  }
}
