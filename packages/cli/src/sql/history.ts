import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { mayHoldPassword } from '../output/secrets.ts';
import { report } from '../output/streams.ts';

export const HISTORY_SIZE = 1000;
/** Stands for a line break within an entry, as in psql's file. */
const BREAK = '\x01';

/** What was typed in the shell, kept between its runs in a file that only its owner can read. */
export class History {
  /** The latest comes first. */
  readonly entries: string[] = [];
  readonly #file = process.env.COLONNADE_HISTORY || join(homedir(), '.colonnade_history');
  #broken = false;

  constructor() {
    this.#attempt(() => {
      if (!existsSync(this.#file)) return;
      const lines = readFileSync(this.#file, 'utf8').split('\n').filter(Boolean);
      const kept = lines.slice(-HISTORY_SIZE);
      if (lines.length > 2 * HISTORY_SIZE) writeFileSync(this.#file, `${kept.join('\n')}\n`);
      this.entries.push(...kept.map((line) => line.replaceAll(BREAK, '\n')).reverse());
    });
  }

  add(entry: string): void {
    if (entry.trim() === '' || entry === this.entries[0]) return;
    this.entries.unshift(entry);
    if (mayHoldPassword(entry)) return;
    this.#attempt(() => appendFileSync(this.#file, `${entry.replaceAll('\n', BREAK)}\n`, { mode: 0o600 }));
  }

  #attempt(work: () => void): void {
    try {
      if (!this.#broken) work();
    } catch (error) {
      this.#broken = true;
      report(`History is not saved: ${(error as Error).message}`);
    }
  }
}
