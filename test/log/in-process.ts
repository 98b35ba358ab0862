// The log's part of three data nodes and a coordinator in one process, on a network that the test controls.
import { randomBytes, randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Action, EMPTY_STATE, put } from '@colonnade/catalog';
import {
  AddressBook,
  ClusterLog,
  EmbeddedLog,
  EtcdClient,
  EtcdKeys,
  EtcdLog,
  firstTermOf,
  foundInEtcd,
  Leadership,
  LogFile,
  MarkFile,
  openingEntry,
  Seen,
  serveLog,
  type Transport,
} from '@colonnade/log';
import { abortable, ColonnadeError } from '@colonnade/protocol';
import { leaderValidator } from '@colonnade/transaction';
import { ClusterSecret } from '../../packages/server/src/security/cluster-secret.ts';
import { temporaryDirectory } from '../support/cluster.ts';
import { eventually } from '../support/nodes.ts';

export const DATA_NODES = ['a', 'b', 'c'];

/** What becomes of a call. One that is `delayed` fails, and is carried out by `deliverDelayed`. */
export type Fate = 'carried' | 'refused' | 'unanswered' | 'delayed' | 'hangs';

const dataNode = (name: string) => put('nodes', { name, role: 'data', address: name, status: 'active' });
const COORDINATOR = put('nodes', { name: 'z', role: 'coordinator', address: 'z', status: 'active' });
export const database = (id: number, name = `d${id}`) =>
  put('databases', { id, name, locked: false, futureGrants: [] });
/** Of two that start from the same number, the second conflicts. */
export const count = (from: number): Action => ({ kind: 'count', counter: 'n', from, to: from + 1 });

export async function startLog({
  etcd,
  dataNodes = DATA_NODES,
  patienceMs = 30_000,
}: {
  etcd?: string;
  dataNodes?: string[];
  patienceMs?: number;
}) {
  const [cluster, secret] = [randomUUID(), new ClusterSecret(randomBytes(32).toString('base64'))];
  const folder = temporaryDirectory();
  const pathOf = (name: string) => join(folder, `${name}.sqlite`);
  const files: Record<string, LogFile> = {};
  const running = new Map<string, ReturnType<typeof open>>();
  const delayed: (() => Promise<unknown>)[] = [];

  async function send(from: string, to: string, method: string, work: () => Promise<unknown>, signal?: AbortSignal) {
    await new Promise(setImmediate);
    const fate = to === 'etcd' || running.has(to) ? self.fate(from, to, method) : 'refused';
    if (fate === 'refused') throw new ColonnadeError('08001', `${to} is down`);
    if (fate === 'carried') return abortable(work(), signal);
    if (fate === 'hangs') return abortable(new Promise(() => {}), signal);
    if (fate === 'unanswered') await work().catch(() => {});
    else delayed.push(work);
    throw new ColonnadeError('08006', `${to} did not answer`);
  }

  const transportOf =
    (from: string): Transport =>
    ({ name: to }) => {
      const call =
        (method: string, signalAt = -1) =>
        (...args) =>
          send(from, to, method, async () => running.get(to)?.answer(method, args), args[signalAt]);
      return {
        ...Object.fromEntries(['append', 'inspect', 'fence', 'fetch'].map((method) => [method, call(method)])),
        locate: call('locate', 1),
        describe: call('describe', 0),
        commit: call('commit', 1),
        async *follow(positions, signal) {
          for await (const position of positions) yield await call('follow', 1)(position, signal);
        },
      };
    };

  function keysOf(name: string) {
    const client = new EtcdClient({ endpoints: etcd!.split(',') });
    const call = client.call.bind(client);
    client.call = (method, ...rest) => send(name, 'etcd', method.path, () => call(method, ...rest));
    return new EtcdKeys(client, cluster, secret);
  }

  function open(name: string) {
    const known = (self.forgetful.has(name) ? [] : dataNodes).map((other) => ({ name: other, address: other }));
    const book = new AddressBook({ known, contact: undefined, save() {} });
    const leadership = new Leadership();
    const options = {
      self: { name, address: name, cluster, directory: name, lineage: [] },
      leadership,
      book,
      transport: transportOf(name),
      newValidator: () => leaderValidator(Date.now),
      openingActions: () => [],
    };
    const marks = new MarkFile(join(folder, `${name}.memory`));
    const stores = dataNodes.includes(name);
    if (stores && !etcd) files[name] = new LogFile(pathOf(name));
    const seen = stores && etcd ? new Seen(name, marks) : undefined;
    const elected = () => new EtcdLog({ ...options, compaction: 'auto', seen: seen! }, keysOf(name));
    const embedded = () => new EmbeddedLog({ ...options, file: files[name]!, memory: marks });
    const backEnd = stores ? (etcd ? elected : embedded)() : undefined;
    const service = serveLog(options.self, leadership, book, () => seen);
    async function answer(method: string, args: unknown[]) {
      if (method === 'follow') return (await service.follow([args[0]]).next()).value;
      if (!backEnd && !(method in service)) throw new ColonnadeError('08P01', `${name} has no log`);
      return method in service ? service[method](...args) : backEnd[method](...args);
    }
    return { log: new ClusterLog({ ...options, patienceMs, seen }), leadership, backEnd, answer, marks };
  }

  const self = {
    cluster,
    files,
    /** These start with no list of the other nodes. */
    forgetful: new Set<string>(),
    pathOf,
    fate: (_from: string, _to: string, _method: string): Fate => 'carried',
    /** Nothing that it sends or is sent gets through. */
    isolate(name: string, fate: Fate = 'refused') {
      self.fate = (from, to) => (from === name || to === name ? fate : 'carried');
    },
    heal() {
      self.fate = () => 'carried';
    },
    deliverDelayed: () => Promise.allSettled(delayed.splice(0).map((work) => work())),
    on: (name: string) => running.get(name)!.log,
    /** Set while the node takes itself for the leader. */
    leaderOn: (name: string) => running.get(name)?.leadership.current,
    obstacleOn: (name: string) => running.get(name)?.leadership.obstacle,
    leader: async () => (await self.on('z').status()).leader,
    commit: (transaction: string, actions: Action[], through = 'z') =>
      self.on(through).commit({
        transaction,
        startedAt: Number.MAX_SAFE_INTEGER,
        snapshot: Number.MAX_SAFE_INTEGER,
        created: [],
        actions,
      }),
    databases: async (through = 'z') => [...(await self.on(through).head()).databases.keys()],
    promote: (name: string, lost: string[] = [], acceptLoss = false) =>
      (running.get(name)!.backEnd as EmbeddedLog).promote({ lost, acceptLoss }),
    /** Does what it takes for another to succeed a leader that is out of reach. */
    async succeed(old: string) {
      const others = dataNodes.filter((name) => name !== old);
      if (!etcd) await self.promote(others[0]!, [old]);
      return eventually(() => others.find((name) => self.leaderOn(name)) ?? Promise.reject());
    },
    async start(name: string) {
      running.set(name, open(name));
      if (!etcd) await running.get(name)!.backEnd?.start();
    },
    async stop(name: string) {
      const { log, backEnd, marks } = running.get(name)!;
      running.delete(name);
      log.close();
      await backEnd?.close();
      files[name]?.close();
      marks.close();
    },
    async restart(name: string) {
      await self.stop(name);
      await self.start(name);
    },
    async close() {
      await Promise.all([...running.keys()].map(self.stop));
      rmSync(folder, { recursive: true });
    },
  };

  const entry = openingEntry(EMPTY_STATE, firstTermOf(1), 'a', [...dataNodes.map(dataNode), COORDINATOR]);
  if (etcd) {
    const keys = keysOf('init');
    await foundInEtcd(keys, entry).finally(() => keys.client.close());
  } else {
    for (const name of dataNodes) LogFile.create(pathOf(name), name === 'a' ? entry : undefined);
  }
  for (const name of [...dataNodes.toReversed(), 'z']) await self.start(name);
  await self.commit('ready', []);
  if (!etcd) await self.on('z').status();
  return self;
}

export type Log = Awaited<ReturnType<typeof startLog>>;
