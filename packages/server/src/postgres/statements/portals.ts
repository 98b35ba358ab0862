import type { BlockStatus, OpenCursor } from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import type { BoundStatement, Rows } from './rows.ts';

const MAX_PORTALS = 1000;
const MAX_CHARACTERS = 128 * 2 ** 20;

/** A statement with its parameters. A cursor is one that DECLARE has made and started. */
export interface Portal extends BoundStatement {
  /** For each column of the result. */
  readonly binary: readonly boolean[];
  /** It outlives a commit. */
  readonly hold?: boolean;
  /** What else DECLARE has said of it. */
  readonly declared?: { readonly binary: boolean; readonly scroll: boolean };
  rows?: Rows;
}

interface Entry {
  readonly portal: Portal;
  readonly characters: number;
  readonly openedAt: number;
  /** Those that were set when it was made. Absent once its transaction has committed. */
  savepoints: BlockStatus['savepoints'] | undefined;
}

/** The portals of one connection. The unnamed one is replaced by the next. */
export class Portals {
  readonly #open = new Map<string, Entry>();
  #characters = 0;

  get size(): number {
    return this.#open.size;
  }

  list(): OpenCursor[] {
    return [...this.#open].flatMap(([name, { portal, openedAt }]) => {
      const { sql, hold = false, declared = { binary: false, scroll: false } } = portal;
      return name === '' ? [] : { name, sql, hold, ...declared, openedAt };
    });
  }

  find(name: string): Portal | undefined {
    return this.#open.get(name)?.portal;
  }

  get(name: string, word: 'portal' | 'cursor'): Portal {
    const portal = this.find(name);
    if (portal) return portal;
    throw new ColonnadeError('34000', `${word} "${name}" does not exist`);
  }

  async add(name: string, portal: Portal, block: BlockStatus | undefined): Promise<void> {
    if (name === '') await this.close(name);
    if (this.#open.has(name)) throw new ColonnadeError('42P03', `cursor "${name}" already exists`);
    const characters = portal.parameters.reduce(
      (sum, { text }) => sum + 64 + (text?.length ?? 0),
      name.length + portal.sql.length,
    );
    if (this.size >= MAX_PORTALS || this.#characters + characters > MAX_CHARACTERS) {
      throw new ColonnadeError(
        '54000',
        `a connection can have ${MAX_PORTALS} open cursors, with 128 MB of text and parameters`,
      );
    }
    this.#characters += characters;
    this.#open.set(name, { portal, characters, openedAt: Date.now(), savepoints: [...(block?.savepoints ?? [])] });
  }

  async close(name: string): Promise<void> {
    const entry = this.#open.get(name);
    this.#open.delete(name);
    this.#characters -= entry?.characters ?? 0;
    await entry?.portal.rows?.close();
  }

  closeAll(): Promise<void> {
    return this.#closeWhere(() => true);
  }

  async endTransaction(committed: boolean): Promise<void> {
    await this.#closeWhere(({ portal, savepoints }) => savepoints !== undefined && !(committed && portal.hold));
    for (const entry of this.#open.values()) entry.savepoints = undefined;
  }

  /** After a rollback to the block's last savepoint. */
  closeSinceSavepoint(block: BlockStatus): Promise<void> {
    return this.#closeWhere(({ savepoints = [] }) =>
      savepoints.some((savepoint) => savepoint === block.savepoints.at(-1)),
    );
  }

  async #closeWhere(test: (entry: Entry) => boolean): Promise<void> {
    for (const [name, entry] of this.#open) if (test(entry)) await this.close(name);
  }
}
