import { coordinators } from '@colonnade/catalog';
import { repeat } from '@colonnade/log';
import { ColonnadeError, locks, type node } from '@colonnade/protocol';
import { LockKeeper, type LockService, Locks } from '@colonnade/transaction';
import type { Closers } from '../daemon/closers.ts';
import type { OpenLog } from '../daemon/open-log.ts';
import type { Machines } from '../network/machines.ts';
import { forNodes, type ServiceContext } from './service-context.ts';

const REVOKE_MS = 100;

/** Keeps the lock table whenever this node is the leader, and gives this node's way to it, wherever it is. */
export function serveLocks(
  context: ServiceContext,
  { self, log, peerOf, locks: own }: OpenLog,
  machines: Machines,
  closers: Closers,
): Locks {
  closers.add(
    log.whileLeader((leader) => {
      const names = coordinators(leader.latest).map(({ name }) => name);
      const opened = new LockKeeper(names, leader);
      const closing = new AbortController();
      const revoke = async (): Promise<void> => {
        for (const other of leader.latest.nodes.values()) if (machines.isDown(other)) await opened.revoke(other.name);
      };
      void repeat(revoke, REVOKE_MS, closing.signal);
      own.keeper = opened;
      return () => {
        closing.abort();
        own.keeper = undefined;
        opened.close();
      };
    }),
  );
  const kept = (): LockKeeper => {
    if (own.keeper) return own.keeper;
    throw new ColonnadeError('08001', `node "${self.name}" does not keep the lock table`);
  };
  const here: LockService = { leader: self.name, link: (changes) => kept().link(changes), list: () => kept().list() };
  const { server, handlers } = context;
  server.addService(locks.LocksService, {
    link: handlers.duplex(forNodes(context, here.link)),
    list: handlers.unary(forNodes(context, () => kept().list())),
  } satisfies locks.LocksServer);
  const at = (leader: node.NodeAddress): LockService => ({
    leader: `${leader.name}@${leader.address}`,
    link: (changes, signal) => peerOf(leader).duplex(locks.LocksService.link, changes, { signal }),
    list: (signal) => peerOf(leader).unary(locks.LocksService.list, {}, { signal }),
  });
  const claims = new Locks(self.name, (call) => log.callLeader((leader) => call(leader === self ? here : at(leader))));
  log.watch((head) => claims.follow(head));
  closers.add(() => claims.close());
  return claims;
}
