import type { Proposal } from '@colonnade/catalog';
import { encodeError, type node, toColonnadeError } from '@colonnade/protocol';
import type { AddressBook } from './address-book.ts';
import type { Seen } from './etcd/seen.ts';
import type { Leader } from './leader.ts';
import type { Leadership } from './leadership.ts';
import type { LogService } from './log-service.ts';
import { notLeader } from './log-store.ts';

export function requireLeader(name: string, leadership: Leadership): Leader {
  if (!leadership.current) throw notLeader(name, leadership.obstacle?.message);
  return leadership.current;
}

/** What every node answers. Nothing is passed on to another: a caller that has the wrong node looks again. */
export function serveLog(
  { name, lineage }: node.Member,
  leadership: Leadership,
  book: AddressBook,
  seen: () => Seen | undefined,
): LogService {
  const leader = (): Leader => requireLeader(name, leadership);
  return {
    async locate(caller) {
      const { current, obstacle } = leadership;
      // A leader that waits for the others may have no other way to learn that they have moved.
      if (obstacle && caller.name !== name) book.learn(caller);
      const incarnation = lineage.at(-1) ?? '';
      return {
        epoch: current?.epoch,
        obstacle: obstacle?.message,
        remedy: obstacle?.hint,
        incarnation,
        disowned: book.lacks(caller.name),
        known: book.all,
        seen: seen()?.point,
      };
    },
    async *follow(positions) {
      for await (const position of positions) yield await leader().page(position);
    },
    async commit({ json }) {
      const proposals = json.map((text) => JSON.parse(text) as Proposal);
      const outcomes = leader().commitEach(proposals);
      const verdicts = outcomes.map((outcome) =>
        outcome.then(
          (version): node.Verdict => ({ version }),
          (error: unknown) => ({ version: 0, refusal: encodeError(toColonnadeError(error)) }),
        ),
      );
      return { verdicts: await Promise.all(verdicts) };
    },
    describe: async () => leader().status(),
  };
}
