// Clients that add and remove segments through any node, and the checker, which alone knows what they were told.
import { dataOf, drop, heldSegments, put, type Segment, segmentId } from '@colonnade/catalog';
import { type ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import type { Transaction } from '@colonnade/transaction';
import { below, pick, randomUUID } from './chance.ts';
import type { Process } from './machine.ts';
import { nameOf, store } from './store.ts';

export const TABLE = 100;
const CLONE = 101;
export const HISTORY_MS = 8000;
/** With more segments than this, a write is likely to remove one. */
const SEGMENTS = 10;

export class Violation extends Error {}

export class Clients {
  /** The last error that a client was given. */
  failure: ColonnadeError | undefined;
  /** What a read must show of each segment, by its name. One that is in doubt is in neither. */
  readonly present = new Map<string, Segment>();
  readonly #absent = new Set<string>();
  /** Removals that are under way, or in doubt. */
  readonly #doomed = new Set<string>();

  /** The files that history must still have, by their ids, and until when. */
  readonly #kept = new Map<string, number>();

  /** Gives true if it was acknowledged. */
  async write(process: Process) {
    const transaction = await this.#begin(process);
    if (!transaction) return false;
    const { segments } = dataOf(transaction.state, TABLE);
    try {
      if (below(6) === 0) await this.#cloneOrDrop(transaction);
      else if (segments.length > below(2 * SEGMENTS)) await this.#remove(transaction, pick(segments));
      else await this.#add(process, transaction);
      return true;
    } catch (error) {
      return this.#fail(error, process);
    } finally {
      transaction.close();
    }
  }

  async read(process: Process) {
    const transaction = await this.#begin(process);
    transaction?.close();
    return transaction?.state;
  }

  async #begin(process: Process) {
    const [present, absent] = [[...this.present.keys()], this.#absent.size];
    const kept = [...this.#kept];
    const transaction = await process.transactions.begin().catch((error) => void this.#fail(error, process));
    if (!transaction || !process.endpoint.alive) return transaction?.close() ?? undefined;
    const ids = new Set(dataOf(transaction.state, TABLE).segments.map(({ id }) => nameOf(id)));
    const lost = present.find((id) => !ids.has(id) && !this.#doomed.has(id));
    const back = [...ids].find((id) => this.#absent.has(id) && [...this.#absent].indexOf(id) < absent);
    const through = `version ${transaction.state.version}, through ${process.self.directory},`;
    if (lost) throw new Violation(`${through} lacks the acknowledged segment ${lost}`);
    if (back) throw new Violation(`${through} has segment ${back}, which was removed or refused`);
    const held = new Set([...heldSegments(transaction.state)].flatMap((one) => (one.kept ? one.segment.id : [])));
    const forgotten = kept.find(([id, until]) => Date.now() < until && !held.has(id));
    if (forgotten) throw new Violation(`${through} has let go of segment ${forgotten[0]} within its history`);
    for (const [id, until] of kept) if (until <= Date.now()) this.#kept.delete(id);
    return transaction;
  }

  /** The clone shares the table's segments, and outlasts some of them. */
  async #cloneOrDrop(transaction: Transaction) {
    const { state } = transaction;
    const clones = state.tables.has(CLONE);
    const { segments } = dataOf(state, clones ? CLONE : TABLE);
    const table = { ...state.tables.get(TABLE)!, id: CLONE, name: 'clone' };
    if (clones) transaction.add([drop('tables', CLONE)]);
    else transaction.add([put('tables', table), { kind: 'addSegments', table: CLONE, cause: 'rewrite', segments }]);
    await this.#commitKeeping(transaction, clones ? segments : []);
  }

  async #commitKeeping(transaction: Transaction, segments: readonly Segment[]) {
    const until = Date.now() + HISTORY_MS;
    await transaction.commit();
    for (const { id, inline } of segments) if (!inline) this.#kept.set(id, until);
  }

  async #add(process: Process, transaction: Transaction) {
    const { state } = transaction;
    const [name, shard] = [randomUUID(), pick([...state.shards.keys()])];
    const bytes = Buffer.from(name.repeat(1 + below(40)));
    const inline = { columns: [], header: '', body: bytes.toString('base64') };
    const rest = { rows: 1, bytes: bytes.length, checksum: 0, columns: {}, shard, replicas: [] };
    const segment =
      below(3) === 0
        ? { id: segmentId(state.version, name), ...rest, inline }
        : await store(process, state, { name, shard, bytes });
    transaction.add([{ kind: 'addSegments', table: TABLE, cause: 'insert', segments: [{ ...segment, firstRow: 0 }] }]);
    await transaction.commit().catch((error) => {
      if (process.endpoint.alive && error.code !== '08007') this.#absent.add(name);
      throw error;
    });
    if (!this.#doomed.has(name)) this.present.set(name, segment);
  }

  async #remove(transaction: Transaction, segment: Segment) {
    const { id, inline } = segment;
    const kept = inline ? [] : [segment];
    this.#doomed.add(nameOf(id));
    this.present.delete(nameOf(id));
    transaction.add([{ kind: 'rewrite', table: TABLE, removed: [{ segment: id, ids: [] }], added: [], kept }]);
    await this.#commitKeeping(transaction, kept);
    this.#absent.add(nameOf(id));
  }

  #fail(error: unknown, process: Process) {
    if (error instanceof Violation) throw error;
    this.failure = toColonnadeError(error);
    if (this.failure.code === 'XX000' && process.endpoint.alive) throw error;
    return false;
  }
}
