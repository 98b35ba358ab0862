import type { Proposal } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { AddressBook } from './address-book.ts';
import type { Keeper } from './keeper.ts';
import type { Keepership } from './keepership.ts';
import type { LogService } from './log-service.ts';
import { notKeeper } from './log-store.ts';

export function requireKeeper(name: string, keepership: Keepership): Keeper {
  if (!keepership.current) throw notKeeper(name, keepership.obstacle?.message);
  return keepership.current;
}

/** What every node answers. Nothing is passed on to another: a caller that has the wrong node looks again. */
export function serveLog({ name, lineage }: node.Member, keepership: Keepership, book: AddressBook): LogService {
  const keeper = (): Keeper => requireKeeper(name, keepership);
  return {
    async locate(caller) {
      const { current, obstacle } = keepership;
      // A keeper that waits for the others may have no other way to learn that they have moved.
      if (obstacle && caller.name !== name) book.learn(caller);
      const incarnation = lineage.at(-1) ?? '';
      return {
        epoch: current?.epoch,
        obstacle: obstacle?.message,
        remedy: obstacle?.hint,
        incarnation,
        disowned: book.lacks(caller.name),
        known: book.all,
      };
    },
    async *follow(positions) {
      for await (const position of positions) yield await keeper().page(position);
    },
    commit: async ({ json }) => ({ version: await keeper().commit(JSON.parse(json) as Proposal) }),
    describe: async () => keeper().status(),
  };
}
