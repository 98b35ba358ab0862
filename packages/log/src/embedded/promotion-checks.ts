// A committed entry is on two disks. So the best of the logs has them all, if at most one node is absent or has forgotten.
import { alreadyLive, refusalOf } from '@colonnade/catalog';
import { ColonnadeError, type node } from '@colonnade/protocol';
import { UNKNOWN } from './log-file.ts';
import { absentFrom, isAhead, type Survey } from './survey.ts';

export function requireEveryNode(found: Survey, lost: readonly string[]): void {
  const missing = absentFrom(found).filter((name) => !lost.includes(name));
  if (missing.length === 0) return;
  const reasons = missing.map((name) => found.failures.get(name)).join('; ');
  throw new ColonnadeError('55000', `promote must reach every data node: ${reasons}`, {
    hint: `Start what is down. Or make sure that it has stopped for good, and add: --lost ${[...lost, ...missing].join(',')}`,
  });
}

export function requireLost({ reports, best, membership }: Survey, lost: readonly string[]): void {
  for (const name of lost) {
    if (reports.some(({ node }) => node.name === name)) {
      throw new ColonnadeError('55000', `node "${name}" is not lost: it answers`, {
        hint: 'Leave it out of --lost, or stop it first.',
      });
    }
    if (!membership.nodes.has(name) && !best.copy.members.some((member) => member.name === name))
      throw new ColonnadeError('42704', `the cluster has no node "${name}"`);
  }
}

/** Where some node follows a leader of this one's name, if that is not here. */
export function leadingElsewhere(self: node.Member, { reports }: Survey): node.NodeAddress | undefined {
  return reports.map(({ copy }) => copy.leader).find((at) => at?.name === self.name && at.address !== self.address);
}

export function requireEligible(self: node.Member, found: Survey): void {
  const { best, membership } = found;
  if (!best.copy.members.some(({ name }) => name === self.name)) {
    throw new ColonnadeError(
      '55000',
      `node "${self.name}" cannot keep the commit log: it is not one of the cluster's data nodes`,
      { detail: 'A spare has no copy of the log, and nor has a node that was removed or declared lost.' },
    );
  }
  const refusal = refusalOf(membership, self);
  if (refusal) throw refusal;
  const rival = leadingElsewhere(self, found);
  if (rival) throw alreadyLive(rival);
}

/** Says what shows that the best log lacks a commit, or may, if anything does. */
export function lossIn(found: Survey): ColonnadeError | undefined {
  const { best } = found;
  const copies = found.reports.map(({ copy }) => copy);
  const forgetful = copies.filter(({ owed }) => owed?.version === UNKNOWN.version);
  const short = copies.filter(
    ({ owed }) =>
      owed && owed.version !== UNKNOWN.version && isAhead({ head: owed.version, headTerm: owed.term }, best.copy),
  );
  const tooMany = forgetful.length + absentFrom(found).length >= Math.min(2, best.copy.members.length);
  const problems = [...short, ...(tooMany ? forgetful : [])].map(({ problem }) => problem);
  if (problems.length === 0) return undefined;
  const salvage = ` Or go on from entry ${best.copy.head}, and give up the commits after it: colonnade promote DIR --accept-loss`;
  return new ColonnadeError('XX001', `${problems.join('; ')}, and no other copy makes up for it`, {
    hint: `Keep the directory as it is, and restore a backup into a new cluster.${best.copy.head > 0 ? salvage : ''}`,
  });
}
