import { realpathSync } from 'node:fs';
import { actionsToDetach, type ClusterState } from '@colonnade/catalog';
import {
  AddressBook,
  ClusterLog,
  type EmbeddedLog,
  Leadership,
  type LogFile,
  type Seen,
  type Transport,
} from '@colonnade/log';
import type { ColonnadeError, node, Peer } from '@colonnade/protocol';
import { type LockKeeper, leaderValidator } from '@colonnade/transaction';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { advertisedAddress } from '../directory/settings.ts';
import { nodeConnector } from '../network/connect.ts';
import { logTransport } from '../network/log-transport.ts';
import { BackEnd } from './back-end.ts';
import type { Closers } from './closers.ts';

/** How long a statement waits for a leader: for an election, or else for a restart or a promotion. */
const PATIENCE_MS = { etcd: 15_000, own: 15_000, embedded: 5000 };

export interface OpenLog {
  readonly self: node.Member;
  readonly log: ClusterLog;
  readonly leadership: Leadership;
  readonly book: AddressBook;
  readonly transport: Transport;
  /** The connections that the log uses. */
  peerOf(target: node.NodeAddress): Peer;
  readonly backEnd: BackEnd;
  /** This node's copy, if it has one just now. */
  readonly file: LogFile | undefined;
  readonly embedded: EmbeddedLog | undefined;
  /** How long a node that starts waits for a leader. The cluster's own etcd may need other nodes to start first. */
  readonly electionMs: number;
  /** The lock table, while this node is the leader. */
  readonly locks: { keeper?: LockKeeper | undefined };
}

/** What only a daemon knows. */
interface Surroundings {
  readonly connect?: (target: node.NodeAddress) => Peer;
  /** What keeps this node's member of etcd from starting. */
  readonly hindrance?: () => ColonnadeError | undefined;
}

/** The commit log as this node has it. A coordinator takes no part in either back end. */
export function openLog(
  directory: NodeDirectory,
  lineage: string[],
  closers: Closers,
  { connect = nodeConnector(directory), hindrance }: Surroundings = {},
): OpenLog {
  const { identity } = directory;
  const settings = directory.settings();
  const { transport, peerOf, close } = logTransport(connect);
  closers.add(close);
  const { name, id, cluster, forked } = identity;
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
  const backEnd = new BackEnd(directory, { ...options, hindrance });
  closers.add(() => backEnd.close());
  backEnd.open();
  const log = new ClusterLog({
    ...options,
    get seen(): Seen | undefined {
      return backEnd.parts.seen;
    },
    get patienceMs(): number {
      return PATIENCE_MS[backEnd.home.kind];
    },
  });
  closers.add(() => log.close());
  return {
    self,
    log,
    leadership,
    book,
    transport,
    peerOf,
    backEnd,
    get file(): LogFile | undefined {
      return backEnd.parts.file;
    },
    get embedded(): EmbeddedLog | undefined {
      return backEnd.parts.embedded;
    },
    locks,
    electionMs: backEnd.home.kind === 'etcd' ? PATIENCE_MS.etcd : 0,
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
