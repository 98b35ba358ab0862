import { type ClusterState, describeLoss, encodeEntry, isMoving, put, withActions } from '@colonnade/catalog';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import type { BackEndOptions } from '../back-end.ts';
import { waitOutLease } from '../lease.ts';
import { candidateTermOf, epochOf, openingEntry } from '../terms.ts';
import { type Follower, rivalPromotion } from './follower.ts';
import { leadingElsewhere, lossIn, requireEligible, requireEveryNode, requireLost } from './promotion-checks.ts';
import { absentFrom, type Report, type Survey, survey } from './survey.ts';
import { LEASE_MS } from './two-disks.ts';

export interface Candidate extends BackEndOptions {
  readonly own: Follower;
}

/** Asks every node that the candidate knows of, since a log that has been cut short may not name them all. */
export async function inspectAll(candidate: Candidate): Promise<Survey> {
  const inspect = (): Promise<Survey> =>
    survey(candidate, candidate.own.inspect(), (service) => service.inspect(), candidate.book.all);
  const found = await inspect();
  if (!leadingElsewhere(candidate.self, found)) return found;
  // A follower names its leader until the lease ends, even one that has stopped in order to move.
  await waitOutLease(LEASE_MS);
  return inspect();
}

/** An operator's promotion. */
export async function promote(candidate: Candidate, promotion: node.Promotion): Promise<node.Promoted> {
  const { name } = candidate.self;
  if (promotion.lost.includes(name))
    throw new ColonnadeError('22023', `node "${name}" cannot be both lost and promoted`);
  const seen = await inspectAll(candidate);
  requireLost(seen, promotion.lost);
  return beginEpoch(candidate, seen, promotion);
}

/** Makes the candidate's file that of the leader of a new epoch. Nothing changes unless every node is accounted for. */
export async function beginEpoch(
  candidate: Candidate,
  seen: Survey,
  { lost, acceptLoss }: node.Promotion,
): Promise<node.Promoted> {
  const { self, own, openingActions } = candidate;
  const { file } = own;
  const check = (found: Survey): void => {
    requireEveryNode(found, lost);
    const loss = lossIn(found);
    if (loss && !(acceptLoss && found.best.copy.head > 0)) throw loss;
    requireEligible(self, found);
  };
  check(seen);
  const epoch = epochOf(Math.max(...seen.reports.map(({ copy }) => copy.term))) + 1;
  const term = candidateTermOf(epoch);
  const answered = seen.reports.filter(({ copy }) => copy.head > 0).map(({ node }) => node);
  const fenced = await survey(candidate, own.fence({ term }), (service) => service.fence({ term }), answered);
  // Without one that has just fallen silent, the best log may be a remnant that does not name it.
  requireEveryNode({ ...fenced, best: seen.best }, lost);
  check(fenced);
  const { best } = fenced;
  const absent = absentFrom(fenced);
  await Promise.all([
    best.node === self || adopt(candidate, best, term),
    // A leader that could be reached has stepped down. Any other serves until its lease ends, as this node may elsewhere.
    (absent.length > 0 || isMoving(fenced.membership, self)) && waitOutLease(LEASE_MS),
  ]);
  const state = await file.stateAt(best.copy.head);
  if (file.term !== term) throw rivalPromotion();
  const gone = [...state.nodes.values()].filter(({ name, status }) => lost.includes(name) && status !== 'lost');
  const actions = [...gone.map((known) => put('nodes', { ...known, status: 'lost' })), ...openingActions(state)];
  const opening = openingEntry(state, term, self.name, actions);
  file.write(file.linksFor([encodeEntry(opening)], [opening], state.version), 0);
  file.caughtUp();
  return {
    epoch,
    mayHaveLostCommits: absent.length > 1 || lossIn(fenced) !== undefined,
    lastCopies: lastCopiesOn(withActions(state, actions), lost),
  };
}

function lastCopiesOn(state: ClusterState, lost: readonly string[]): node.LastCopies[] {
  return lost.flatMap((name) => {
    const rows = describeLoss(state, name);
    return rows === undefined ? [] : [{ node: name, rows }];
  });
}

async function adopt({ own, transport }: Candidate, best: Report, term: number): Promise<void> {
  let position = { version: own.file.head, checkpointPart: 0 };
  for (;;) {
    const page = await transport(best.node).fetch(position);
    if (own.file.term !== term || page.head !== best.copy.head) throw rivalPromotion();
    if (page.head < own.file.base) throw rivalPromotion();
    const { matched, wants } = await own.copy(page);
    if (matched === page.head) return;
    position = matched === undefined ? present(wants) : { version: matched, checkpointPart: 0 };
  }
}
