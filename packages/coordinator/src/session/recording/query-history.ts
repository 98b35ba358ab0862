import type { Peers } from '@colonnade/executor';
import { node, takingTurns, toColonnadeError } from '@colonnade/protocol';
import { type Entry, MAX_RECORDED_NAME, type Packed, pack, shelfOf, unpack } from './entry.ts';
import { HistoryFiles, type Retention } from './history-files.ts';

const WRITE_AFTER_MS = 500;
const TRIM_EVERY_MS = 600_000;
/** If the disk stalls, statements beyond these go unrecorded. */
const MOST_PENDING = { characters: 2 ** 25, deferred: 1000 };
const LINE_ENTRIES = 500;

/** Keeps what has ended on this coordinator, and reads what the others keep. No statement ever waits for its disk. */
export class QueryHistory {
  readonly #peers: Peers;
  readonly #retention: Retention;
  readonly #files: HistoryFiles;
  readonly #onFailure: (error: unknown) => void;
  readonly #trimming = setInterval(() => void this.flush(), TRIM_EVERY_MS).unref();
  /** Entries as JSON, by shelf. */
  #pending = new Map<string, string[]>();
  #characters = 0;
  readonly #deferred: (() => Entry)[] = [];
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

  /**
   * The entry is made at once, unless it `isCostly`. What `make` holds of a statement would otherwise outlive V8's
   * quick collections, and to collect it later costs more than to run a small statement.
   */
  record(make: () => Entry, isCostly = false): void {
    if (this.#retention.ageMs === 0 || this.#retention.bytes === 0) return;
    if (isCostly && this.#deferred.length < MOST_PENDING.deferred) this.#deferred.push(make);
    else this.#add(make);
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

  #add(make: () => Entry): void {
    if (this.#characters >= MOST_PENDING.characters) return;
    try {
      const entry = make();
      const [shelf, json] = [shelfOf(entry), JSON.stringify(pack(entry))];
      this.#characters += json.length;
      if (!this.#pending.get(shelf)?.push(json)) this.#pending.set(shelf, [json]);
    } catch (error) {
      this.#onFailure(error);
    }
  }

  async #write(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const pause = takingTurns();
    for (const make of this.#deferred.splice(0)) {
      this.#add(make);
      await pause();
    }
    const pending = this.#pending;
    this.#pending = new Map();
    this.#characters = 0;
    try {
      for (const [shelf, own] of pending) {
        for (let at = 0; at < own.length; at += LINE_ENTRIES)
          await this.#files.append(shelf, own.slice(at, at + LINE_ENTRIES), Date.now());
        this.#failing = false;
      }
    } finally {
      await this.#files.trim(Date.now());
    }
  }
}
