import { realpathSync } from 'node:fs';
import { actionsToDetach, type ClusterState } from '@colonnade/catalog';
import {
  AddressBook,
  ClusterLog,
  EmbeddedLog,
  EtcdLog,
  Leadership,
  LogFile,
  MarkFile,
  markPathOf,
  Seen,
  type Transport,
} from '@colonnade/log';
import type { node, Peer } from '@colonnade/protocol';
import { type LockKeeper, leaderValidator } from '@colonnade/transaction';
import { readEtcdAccess } from '../directory/etcd-access.ts';
import { openMemoryMark } from '../directory/memory-mark.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { advertisedAddress } from '../directory/settings.ts';
import { nodeConnector } from '../network/connect.ts';
import { etcdKeysOf } from '../network/etcd.ts';
import { logTransport } from '../network/log-transport.ts';
import { ClusterSecret } from '../security/cluster-secret.ts';
import type { Closers } from './closers.ts';

/** How long a statement waits for a leader: for an election, or else for a restart or a promotion. */
const PATIENCE_MS = { etcd: 15_000, embedded: 5000 };

export interface OpenLog {
  readonly self: node.Member;
  readonly log: ClusterLog;
  readonly leadership: Leadership;
  readonly book: AddressBook;
  readonly transport: Transport;
  /** The connections that the log uses. */
  peerOf(target: node.NodeAddress): Peer;
  /** This node's copy, if it has one. */
  readonly file: LogFile | undefined;
  readonly embedded: EmbeddedLog | undefined;
  /** How long it may take for a leader to appear by itself. */
  readonly electionMs: number;
  /** The lock table, while this node is the leader. */
  readonly locks: { keeper?: LockKeeper | undefined };
}

/** The commit log as this node has it. A coordinator takes no part in either back end. */
export function openLog(directory: NodeDirectory, lineage: string[], closers: Closers): OpenLog {
  const { identity } = directory;
  const settings = directory.settings();
  const etcd = readEtcdAccess(directory.path);
  const { transport, peerOf, close } = logTransport(
    nodeConnector(identity.caCertificate, new ClusterSecret(identity.secret)),
  );
  closers.add(close);
  const { name, id, cluster, role, forked } = identity;
  const place = { address: advertisedAddress(settings), directory: realpathSync(directory.path) };
  const self = { name, id, cluster, lineage, ...place };
  const book = openAddressBook(directory);
  const leadership = new Leadership();
  const locks: OpenLog['locks'] = {};
  const options = {
    self,
    leadership,
    book,
    transport,
    newValidator: () => leaderValidator(Date.now, (state, proposal) => locks.keeper?.holdsUp(state, proposal)),
    openingActions: (state: ClusterState) => (forked ? actionsToDetach(state, cluster) : []),
  };
  const owned = <T extends { close(): unknown } | undefined>(part: T): T => {
    closers.add(() => part?.close());
    return part;
  };
  const path = directory.file('log');
  const file = role !== 'coordinator' && !etcd ? owned(new LogFile(path)) : undefined;
  const embedded = file && owned(new EmbeddedLog({ ...options, file, memory: owned(openMemoryMark(directory)) }));
  const seen = role !== 'coordinator' && etcd ? new Seen(owned(new MarkFile(markPathOf(path)))) : undefined;
  if (seen && etcd)
    owned(new EtcdLog({ ...options, seen, compaction: settings.etcd_compaction }, etcdKeysOf(identity, etcd)));
  const log = owned(new ClusterLog({ ...options, seen, patienceMs: PATIENCE_MS[etcd ? 'etcd' : 'embedded'] }));
  return {
    self,
    log,
    leadership,
    book,
    transport,
    peerOf,
    file,
    embedded,
    locks,
    electionMs: etcd ? PATIENCE_MS.etcd : 0,
  };
}

function openAddressBook(directory: NodeDirectory): AddressBook {
  return new AddressBook({
    known: directory.knownNodes(),
    contact: directory.settings().contact,
    save(nodes): void {
      try {
        directory.rememberNodes(nodes);
      } catch {
        // A full disk must not stop reads, and an older list most likely still leads to the leader.
      }
    },
  });
}
