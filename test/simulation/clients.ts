// Clients that add and remove segments through any node, and the checker, which alone knows what they were told.
import { crc32 } from 'node:zlib';
import {
  type ClusterState,
  dataNodes,
  dataOf,
  disksNeeded,
  type Segment,
  segmentId,
  wantedReplicas,
} from '@colonnade/catalog';
import { addressOf, sourceOf } from '@colonnade/executor';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import type { Transaction } from '@colonnade/transaction';
import { below, pick, randomUUID } from './chance.ts';
import type { Process } from './machine.ts';

export const TABLE = 100;
/** With more segments than this, a write is likely to remove one. */
const SEGMENTS = 10;

export class Violation extends Error {}

export class Clients {
  /** The last error that a client was given. */
  failure: ColonnadeError | undefined;
  /** What a read must show of each segment. One that is in doubt is in neither. */
  readonly present = new Map<string, Segment>();
  readonly #absent = new Set<string>();
  /** Removals that are under way, or in doubt. */
  readonly #doomed = new Set<string>();

  /** Gives true if it was acknowledged. */
  async write(process: Process) {
    const transaction = await this.#begin(process);
    if (!transaction) return false;
    const { segments } = dataOf(transaction.state, TABLE);
    try {
      if (segments.length > below(2 * SEGMENTS)) await this.#remove(transaction, pick(segments).id);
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
    const transaction = await process.transactions.begin().catch((error) => void this.#fail(error, process));
    if (!transaction || !process.endpoint.alive) return transaction?.close() ?? undefined;
    const ids = new Set(dataOf(transaction.state, TABLE).segments.map(({ id }) => id));
    const lost = present.find((id) => !ids.has(id) && !this.#doomed.has(id));
    const back = [...ids].find((id) => this.#absent.has(id) && [...this.#absent].indexOf(id) < absent);
    const through = `version ${transaction.state.version}, through ${process.self.directory},`;
    if (lost) throw new Violation(`${through} lacks the acknowledged segment ${lost}`);
    if (back) throw new Violation(`${through} has segment ${back}, which was removed or refused`);
    return transaction;
  }

  async #add(process: Process, transaction: Transaction) {
    const segment = await store(process, transaction.state);
    transaction.add([{ kind: 'addSegments', table: TABLE, cause: 'insert', segments: [segment] }]);
    await transaction.commit().catch((error) => {
      if (process.endpoint.alive && error.code !== '08007') this.#absent.add(segment.id);
      throw error;
    });
    if (!this.#doomed.has(segment.id)) this.present.set(segment.id, segment);
  }

  async #remove(transaction: Transaction, id: string) {
    this.#doomed.add(id);
    this.present.delete(id);
    transaction.add([{ kind: 'rewrite', table: TABLE, removed: [{ segment: id, ids: [] }], added: [] }]);
    await transaction.commit();
    this.#absent.add(id);
  }

  #fail(error: unknown, process: Process) {
    if (error instanceof Violation) throw error;
    this.failure = toColonnadeError(error);
    if (this.failure.code === 'XX000' && process.endpoint.alive) throw error;
    return false;
  }
}

/** As a write does: the client's node has the bytes first, and the shard's nodes, or stand-ins, copy them. */
async function store({ self, store, worker }: Process, state: ClusterState): Promise<Segment> {
  const shard = pick([...state.shards.keys()]);
  const bytes = Buffer.from(randomUUID().repeat(1 + below(40)));
  const file = { id: segmentId(state.version, randomUUID()), rows: 1, bytes: bytes.length, checksum: crc32(bytes) };
  const segment = { ...file, columns: {}, shard, full: true, replicas: [self.name] };
  await store.receive(file, [bytes] as never);
  const replicas: string[] = [];
  const wanted = Math.min(2, disksNeeded(state, shard));
  for (const name of new Set([...wantedReplicas(state)(shard), ...dataNodes(state).map(({ name }) => name)])) {
    const copying = worker
      .reach(addressOf(state, name))
      .copySegment(sourceOf(state, segment), AbortSignal.timeout(500));
    await copying.then(
      () => replicas.push(name),
      () => {},
    );
    if (replicas.length === wanted) return { ...segment, replicas };
  }
  throw new ColonnadeError('53000', 'too few disks took the segment');
}
