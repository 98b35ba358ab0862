import type { Peers } from '@colonnade/executor';
import { groupBy, node, takingTurns, toColonnadeError } from '@colonnade/protocol';
import { type Entry, MAX_RECORDED_NAME, type Packed, pack, shelfOf, unpack } from './entry.ts';
import { HistoryFiles, type Retention } from './history-files.ts';

const WRITE_AFTER_MS = 500;
const TRIM_EVERY_MS = 600_000;
/** If the disk stalls, statements beyond these go unrecorded. */
const MOST_PENDING = 50_000;
const LINE_ENTRIES = 500;

/** Keeps what has ended on this coordinator, and reads what the others keep. No statement ever waits for its disk. */
export class QueryHistory {
  readonly #peers: Peers;
  readonly #retention: Retention;
  readonly #files: HistoryFiles;
  readonly #onFailure: (error: unknown) => void;
  readonly #trimming = setInterval(() => void this.flush(), TRIM_EVERY_MS).unref();
  #pending: (() => Entry)[] = [];
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> = Promise.resolve();
  #failing = false;

  /** `onFailure` is told once for each spell of failures. */
  constructor(peers: Peers, folder: string, retention: Retention, onFailure: (error: unknown) => void) {
    this.#peers = peers;
    this.#retention = retention;
    this.#files = new HistoryFiles(folder, retention);
    this.#onFailure = onFailure;
    void this.flush();
  }

  /** The entry is made later, with others. */
  record(make: () => Entry): void {
    if (this.#retention.ageMs === 0 || this.#retention.bytes === 0 || this.#pending.length >= MOST_PENDING) return;
    this.#pending.push(make);
    this.#timer ??= setTimeout(() => void this.flush(), WRITE_AFTER_MS).unref();
  }

  /** With a `failure`, the client was turned away. */
  recordLogin(who: Pick<Entry, 'user' | 'username' | 'client' | 'database'>, failure?: unknown): void {
    const [started, error] = [Date.now(), failure === undefined ? undefined : toColonnadeError(failure)];
    const [username, database] = [who.username, who.database].map((name) =>
      name?.slice(0, MAX_RECORDED_NAME).toWellFormed(),
    );
    this.record(() => ({
      ...who,
      username,
      database,
      started,
      kind: 'login',
      query: 'LOGIN',
      ms: 0,
      sqlstate: error?.code,
    }));
  }

  /** It never fails. */
  flush(): Promise<void> {
    this.#writing = this.#writing
      .then(() => this.#write())
      .catch((error: unknown) => {
        if (!this.#failing) this.#onFailure(error);
        this.#failing = true;
      });
    return this.#writing;
  }

  async close(): Promise<void> {
    clearInterval(this.#trimming);
    await this.flush();
  }

  async *readAt(
    coordinator: node.NodeAddress,
    wanted: node.HistoryRequest,
    signal: AbortSignal,
  ): AsyncGenerator<Entry[]> {
    if (coordinator.name === this.#peers.self) return yield* this.#read(wanted, signal);
    const pieces = this.#peers.get(coordinator).stream(node.CoordinatorService.readHistory, wanted, { signal });
    for await (const { json } of pieces) yield (JSON.parse(json) as Packed[]).map(unpack);
  }

  async *serve(wanted: node.HistoryRequest, signal: AbortSignal): AsyncGenerator<node.HistoryPiece> {
    for await (const entries of this.#read(wanted, signal)) yield { json: JSON.stringify(entries.map(pack)) };
  }

  async *#read({ everyone, users, noted }: node.HistoryRequest, signal: AbortSignal): AsyncGenerator<Entry[]> {
    await this.flush();
    const pause = takingTurns(signal);
    const since = Date.now() - this.#retention.ageMs;
    const isWanted = ({ started, ms, user, notes, reset }: Entry): boolean =>
      started + ms >= since &&
      (everyone || reset !== undefined || users.some((id) => id === user)) &&
      (!noted || notes !== undefined);
    for await (const line of this.#files.read()) {
      const entries = line.map(unpack).filter(isWanted);
      if (entries.length > 0) yield entries;
      await pause();
    }
  }

  async #write(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const pending = this.#pending;
    this.#pending = [];
    const pause = takingTurns();
    const entries: Entry[] = [];
    for (const [at, make] of pending.entries()) {
      try {
        entries.push(make());
      } catch (error) {
        // One statement must not be able to take the others' traces with it.
        this.#onFailure(error);
      }
      if (at % 16 === 15) await pause();
    }
    try {
      for (const [shelf, own] of groupBy(entries, shelfOf)) {
        for (let at = 0; at < own.length; at += LINE_ENTRIES)
          await this.#files.append(shelf, own.slice(at, at + LINE_ENTRIES).map(pack), Date.now());
        this.#failing = false;
      }
    } finally {
      await this.#files.trim(Date.now());
    }
  }
}
