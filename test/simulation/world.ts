// A simulated cluster, and what its operator does.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  type ClusterState,
  dataOf,
  EMPTY_STATE,
  foundCluster,
  heldSegments,
  liveReplicas,
  put,
} from '@colonnade/catalog';
import { checkCluster } from '@colonnade/jobs';
import { firstTermOf, LogFile, openingEntry } from '@colonnade/log';
import { toColonnadeError } from '@colonnade/protocol';
import { fileIn, NodeDirectory } from '../../packages/server/src/directory/node-directory.ts';
import { below, pick, randomUUID, shuffled } from './chance.ts';
import { Clients, HISTORY_MS, TABLE, Violation } from './clients.ts';
import { setTimeout as sleep } from './clock.ts';
import { troubles } from './disk.ts';
import { Machine } from './machine.ts';
import { network } from './network.ts';
import { nameOf } from './store.ts';

const RECOVERY_MS = 120_000;
const KEYS = { cluster: 'simulated', admin: 'admin', secret: 'c2VjcmV0', caCertificate: '', caKey: '' };
const VERIFIER = { iterations: 1, salt: '', storedKey: '', serverKey: '' };

export class World {
  /** The cluster's nodes, and then any copies of them. */
  machines: Machine[] = [];
  copies: Machine[] = [];
  readonly clients = new Clients();
  /** What has happened, which is the same in every run of a seed. */
  readonly trace: string[] = [];
  faults = 0;
  violation: unknown;
  readonly #root: string;
  #made = 0;
  /** Removals are judged by it. A leader's own may be older, if it has been succeeded and does not know yet. */
  #newest = EMPTY_STATE;
  readonly #busy = new Set<Promise<unknown>>();

  constructor(root: string) {
    this.#root = root;
    Object.assign(network, { listening: new Map(), cutOff: new Set(), stormy: false });
    troubles.clear();
  }

  get running() {
    return this.machines.filter(({ process }) => process);
  }

  get leader() {
    return this.running.find(({ process }) => process!.leadership.current);
  }

  note(what: string) {
    this.trace.push(`${(performance.now() / 1000).toFixed(3)} ${what.replaceAll(`${this.#root}/`, '')}`);
  }

  fault(what: string) {
    this.faults++;
    this.note(what);
  }

  /** Gives a folder and a port that nothing has had. */
  newMachine(name: string) {
    const number = ++this.#made;
    const folder = join(this.#root, `${name}-${number}`);
    mkdirSync(folder);
    return {
      machine: new Machine(name, folder, {
        read: (head) => this.#see(head),
        removes: (machine, ids) => this.#checkRemoval(machine, ids),
      }),
      port: 10_000 + 22 * number,
    };
  }

  async found(size: number) {
    for (let count = 1; count <= size; count++) {
      const name = `n${count}`;
      const { machine, port } = this.newMachine(name);
      const node = { name, id: randomUUID(), role: 'both', address: `127.0.0.1:${port}`, status: 'joined' } as const;
      const first = this.machines[0]?.process;
      const founding = openingEntry(EMPTY_STATE, firstTermOf(1), name, foundCluster(node, 'admin', VERIFIER, 2));
      await first?.transactions.autocommit((transaction) => transaction.add([put('nodes', node)]));
      LogFile.create(fileIn(machine.folder, 'log'), first ? undefined : founding);
      const contact = first ? { contact: `n1@${first.self.address}` } : {};
      NodeDirectory.complete(
        machine.folder,
        { name, id: node.id, role: 'both', ...KEYS },
        { port: `${port}`, ...contact },
      );
      await machine.start();
      this.machines.push(machine);
    }
    const lists = { grants: [], columns: [], sortKey: [], indexes: [], checks: [], references: [] };
    const table = {
      id: TABLE,
      kind: 'stored',
      schema: 3,
      name: 't',
      owner: 1,
      placement: { kind: 'single', shard: 1 },
      lastColumnId: 0,
      ...lists,
    };
    await this.leader!.process!.transactions.autocommit((transaction) =>
      transaction.add([
        put('databases', { ...transaction.state.databases.get(2)!, history: HISTORY_MS }),
        put('tables', table as never),
      ]),
    );
  }

  /** Clients of any running node, a copy too, begin so many writes. Those that hang go on in the background. */
  async work(writes = 1 + below(3)) {
    for (let count = 0; count < writes; count++) {
      const processes = [...this.machines, ...this.copies].flatMap(({ process }) => process ?? []);
      if (processes.length === 0) return;
      const writing = this.clients.write(pick(processes)).catch((error) => {
        this.violation ??= error;
      });
      this.#busy.add(writing);
      void writing.then(() => this.#busy.delete(writing));
      await Promise.race([writing, sleep(pick([5, 15, 700]))]);
    }
  }

  /** Gives the error, if it did not start. */
  async start(machine: Machine) {
    if (machine.process) return undefined;
    const error = await machine.start().catch(toColonnadeError);
    this.note(`start ${machine.folder}${error ? `: ${error.message}` : ''}`);
    if (error?.code === 'XX000') throw error.cause ?? error;
    return error || undefined;
  }

  /** In any order, with clients at work between. `mend` is asked about each that does not start. */
  async startAll(
    mend = (_: Machine, error: Error): void => {
      throw new Violation(`a node did not start: ${error.message}`);
    },
  ) {
    for (const machine of shuffled(this.machines.filter(({ process }) => !process))) {
      for (let tries = 0, error = await this.start(machine); error; error = await this.start(machine)) {
        if (tries++ > 0) throw new Violation(`a node did not start once mended: ${error.message}`);
        mend(machine, error);
      }
      await this.work(below(2));
    }
  }

  /** The cluster must come back by itself, to two sound copies of each segment and one log. */
  async recover({ check = false } = {}) {
    Object.assign(network, { cutOff: new Set(), stormy: false });
    troubles.clear();
    await this.startAll();
    await this.until('writes are acknowledged', () => this.clients.write(pick(this.running).process!));
    await Promise.all(this.#busy);
    if (check) {
      const signal = new AbortController().signal;
      const context = () => ({ ...pick(this.running).process!, signal });
      await this.until('check finds nothing that it cannot repair', async () => {
        const report = await checkCluster(context(), { repair: true, discardLost: false }).catch(() => undefined);
        return report?.unchecked.length === 0 && [...report.problems, ...report.logs].every(({ repaired }) => repaired);
      });
    }
    await this.until('every copy is sound', () => this.#isWhole());
  }

  async until(what: string, check: () => Promise<unknown> | unknown) {
    for (const deadline = performance.now() + RECOVERY_MS; ; await sleep(200)) {
      if (this.violation) throw this.violation;
      if (await check()) return;
      if (performance.now() > deadline)
        throw new Violation(`it never came about that ${what}: ${this.clients.failure?.message}`);
    }
  }

  async close() {
    await Promise.all([...this.machines, ...this.copies].map((machine) => machine.stop()));
  }

  async #isWhole() {
    const state = await this.clients.read(pick(this.running).process!);
    const log = this.leader?.process?.file;
    if (!state || !log) return false;
    const point = log.pointAt(state.version);
    if (this.running.some(({ process }) => process!.file!.problem || (point && !process!.file!.passes(point))))
      return false;
    for (const { segment, retired, kept } of heldSegments(state)) {
      if (retired || (kept && segment.inline)) continue;
      const replicas = this.running.filter(({ name }) => liveReplicas(state, segment).includes(name));
      const sound = await Promise.allSettled(replicas.map(({ process }) => process!.store.verify(segment)));
      if (replicas.length < Math.min(2, this.machines.length) || sound.some(({ status }) => status === 'rejected'))
        return false;
    }
    return true;
  }

  #see(state: ClusterState | undefined) {
    if (state && state.version > this.#newest.version) this.#newest = state;
  }

  /** A node may drop a needed segment only when the log has it on others. */
  #checkRemoval({ name, folder }: Machine, ids: readonly string[]) {
    for (const { process } of [...this.machines, ...this.copies]) this.#see(process?.leadership.current?.latest);
    const latest = this.#newest;
    for (const { segment, retired } of heldSegments(latest))
      if (!retired && ids.includes(segment.id) && segment.replicas.includes(name))
        this.violation ??= new Violation(`${folder} deleted segment ${segment.id}, which a clone or history needs`);
    for (const id of ids.filter((some) => this.clients.present.has(nameOf(some)))) {
      const listed = dataOf(latest, TABLE).segments.find((segment) => nameOf(segment.id) === nameOf(id));
      if (!listed || (listed.id === id && listed.replicas.includes(name)))
        this.violation ??= new Violation(`${folder} deleted the needed segment ${id}`);
    }
  }
}
