// What the data nodes say of their copies of the log.
import { type Action, type ClusterState, EMPTY_STATE, withActions } from '@colonnade/catalog';
import { hasCode, type node } from '@colonnade/protocol';
import type { BackEndOptions } from '../back-end.ts';
import type { FollowerService } from '../log-service.ts';

export interface Report {
  readonly node: node.NodeAddress;
  readonly copy: node.LogCopy;
}

export interface Survey {
  readonly reports: readonly Report[];
  /** The log whose last entry is of the latest term, and of those the longest. A longer one of an earlier term ends in entries that were taken back. */
  readonly best: Report;
  /** The nodes and epochs of that log. */
  readonly membership: ClusterState;
  /** Why each node that was asked did not answer. */
  readonly failures: ReadonlyMap<string, string>;
}

/** Asks `others`, and the data nodes that the best log so far names, until it names no more. */
export async function survey(
  { self, book, transport }: BackEndOptions,
  own: node.LogCopy,
  ask: (service: FollowerService) => Promise<node.LogCopy>,
  others: readonly node.NodeAddress[] = [],
): Promise<Survey> {
  const reports: Report[] = [{ node: self, copy: own }];
  const failures = new Map<string, string>();
  const asked = new Set([self.name]);
  const hear = async (target: node.NodeAddress): Promise<void> => {
    if (asked.has(target.name)) return;
    asked.add(target.name);
    try {
      reports.push({ node: target, copy: await ask(transport(target)) });
    } catch (error) {
      // 08004 is from something else that now has the node's address, and 08P01 from a node with no log.
      if (!hasCode(error, '08001', '08004', '08006', '08P01')) throw error;
      failures.set(target.name, error.message);
    }
  };
  for (;;) {
    const best = reports.reduce((one, other) => (isAhead(other.copy, one.copy) ? other : one));
    const unasked = [...others, ...best.copy.members].filter(({ name }) => !asked.has(name));
    if (unasked.length === 0) {
      const membership = withActions(EMPTY_STATE, JSON.parse(best.copy.membership) as Action[]);
      return { reports, best, membership, failures };
    }
    await Promise.all(unasked.map((target) => hear(book.latest(target))));
  }
}

type End = Pick<node.LogCopy, 'head' | 'headTerm'>;

export function isAhead(one: End, other: End): boolean {
  return (one.headTerm - other.headTerm || one.head - other.head) > 0;
}

/** The data nodes of the best log that did not answer. */
export function absentFrom({ best, failures }: Survey): string[] {
  return best.copy.members.map(({ name }) => name).filter((name) => failures.has(name));
}
