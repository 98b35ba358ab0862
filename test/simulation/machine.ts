// One node: the daemon's own log, store, admission and upkeep, without its ports and its kernel.
import type { ClusterState } from '@colonnade/catalog';
import { Peers, Worker } from '@colonnade/executor';
import { startUpkeep } from '@colonnade/jobs';
import { ColonnadeError, node } from '@colonnade/protocol';
import { SegmentStore } from '@colonnade/storage';
import { Transactions } from '@colonnade/transaction';
import { announce } from '../../packages/server/src/daemon/announce.ts';
import { checkOthers } from '../../packages/server/src/daemon/check-others.ts';
import { Closers } from '../../packages/server/src/daemon/closers.ts';
import { Drain } from '../../packages/server/src/daemon/drain.ts';
import { openLog } from '../../packages/server/src/daemon/open-log.ts';
import { beginIncarnation, shortenLineage } from '../../packages/server/src/directory/lineage.ts';
import { NodeDirectory } from '../../packages/server/src/directory/node-directory.ts';
import { advertisedAddress } from '../../packages/server/src/directory/settings.ts';
import { serveLogCalls } from '../../packages/server/src/services/log-services.ts';
import { serveWorker } from '../../packages/server/src/services/worker-service.ts';
import { imageOf, putBack } from './disk.ts';
import { stores } from './flush.ts';
import { type Endpoint, network, nodeConnector } from './network.ts';

export type Process = Awaited<ReturnType<typeof wire>>;

interface Observer {
  read(head: ClusterState): void;
  removes(machine: Machine, ids: readonly string[]): void;
}

export class Machine {
  readonly name: string;
  readonly folder: string;
  process: Process | undefined;
  readonly #observer: Observer;
  #closers = new Closers();
  #endpoint: Endpoint | undefined;

  constructor(name: string, folder: string, observer: Observer) {
    this.name = name;
    this.folder = folder;
    this.#observer = observer;
  }

  async start() {
    const directory = new NodeDirectory(this.folder);
    const address = advertisedAddress(directory.settings());
    this.#endpoint = { name: directory.identity.name, address, alive: true, handlers: new Map() };
    try {
      this.process = await wire(directory, this.#endpoint, this.#closers, this.#observer.read, (ids) =>
        this.#observer.removes(this, ids),
      );
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  async stop() {
    const endpoint = this.#endpoint;
    if (!endpoint) return;
    endpoint.alive = false;
    if (network.listening.get(endpoint.address) === endpoint) network.listening.delete(endpoint.address);
    [this.process, this.#endpoint] = [undefined, undefined];
    await this.#closers.close();
  }

  /** Its files stay as they are at this moment. */
  async kill() {
    if (!this.#endpoint) return;
    const image = imageOf(this.folder);
    await this.stop();
    putBack(this.folder, image);
  }
}

async function wire(
  directory: NodeDirectory,
  endpoint: Endpoint,
  closers: Closers,
  onRead: Observer['read'],
  onRemove: (ids: readonly string[]) => void,
) {
  const { identity } = directory;
  network.caller = endpoint;
  await checkOthers(directory);
  network.caller = endpoint;
  const peers = new Peers(identity.name, nodeConnector() as never);
  const lineage = beginIncarnation(directory);
  const opened = openLog(directory, lineage, closers);
  opened.log.watch(onRead);
  await opened.embedded?.start();
  const store = SegmentStore.open(directory.file('segments'));
  closers.add(() => store.close());
  const remove = store.remove.bind(store);
  store.remove = (ids) => {
    if (endpoint.alive) onRemove(ids);
    return remove(ids);
  };
  const worker = new Worker(peers, undefined as never, store, {
    spillDirectory: directory.path,
    diskReserve: -Infinity,
  } as never);
  stores.set(worker, store);
  const transactions = new Transactions(opened.log);
  const same = (handle) => handle;
  const server = {
    addService(service, handlers) {
      for (const [name, handle] of Object.entries(handlers)) endpoint.handlers.set(service[name].path, handle as never);
    },
  };
  const context = {
    server,
    handlers: { unary: same, stream: same, duplex: same },
    logins: { requireNode() {} },
    drain: new Drain(identity.name),
    log: opened.log,
    identity,
    peers,
    transactions,
  };
  serveWorker(context as never, worker, opened, directory);
  serveLogCalls(context as never, opened, directory, async () => {});
  const ownPins = () => ({ oldest: transactions.oldestPin(), sessions: [] });
  server.addService(node.CoordinatorService, { listPins: ownPins });
  if (network.listening.has(endpoint.address)) throw new ColonnadeError('55006', 'the port is already in use');
  network.listening.set(endpoint.address, endpoint);
  const report = (error: ColonnadeError) => void (error.code === 'XX000' && endpoint.alive && Promise.reject(error));
  closers.add(opened.log.whileLeader((leader) => startUpkeep({ leader, transactions, worker, ownPins, report })));
  if (!(await announce(peers, opened, closers))) shortenLineage(directory, lineage);
  return { ...opened, endpoint, peers, store, worker, transactions };
}
