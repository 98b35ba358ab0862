// A directory may be damaged, or an old copy, with nothing in it to show that. So a leader that starts believes its log
// only if the machine's memory vouches for it, or once it has compared it with that of every other data node.
import { type ClusterState, dataNodes, incarnationOf, isMoving, refusalOf } from '@colonnade/catalog';
import { ColonnadeError, listOf } from '@colonnade/protocol';
import type { Mark } from '../copy/mark.ts';
import { epochOf } from '../terms.ts';
import type { LogFile } from './log-file.ts';
import { beginEpoch, type Candidate, inspectAll } from './promote.ts';
import { lossIn } from './promotion-checks.ts';
import { absentFrom, type Survey } from './survey.ts';

/** `remembered` is the mark that this node last left in the machine's memory, as the leader. */
export function isVouchedFor({ self, own: { file } }: Candidate, remembered: Mark | undefined): boolean {
  const membership = file.membershipAt(file.head);
  const { leader, epoch } = membership.epochs.at(-1) ?? {};
  if (file.problem || leader !== self.name || epoch !== epochOf(file.term)) return false;
  if (dataNodes(membership).length === 1) return !predatesOthers(file, membership, remembered);
  if (!remembered || isMoving(membership, self)) return false;
  return file.passes(remembered) && file.term >= remembered.heardTerm;
}

/**
 * Begins a new epoch if the best of the logs names this node as the leader. Error 53000 means that it has to wait for
 * other nodes.
 */
export async function resume(
  candidate: Candidate,
  remembered: Mark | undefined,
): Promise<'leads' | 'follows' | 'waits'> {
  const { self, own } = candidate;
  const { file } = own;
  const found = await inspectAll(candidate);
  const { reports, membership, failures } = found;
  if (reports.some(({ copy }) => copy.leader && copy.leader.name !== self.name)) return 'follows';
  const leader = membership.epochs.at(-1)?.leader;
  const loss = lossIn(found);
  if (leader === undefined ? !loss : leader !== self.name) return 'waits';
  const lost = [...membership.nodes.values()].flatMap(({ name, status }) => (status === 'lost' ? name : []));
  // What is left of a damaged log may not name all the nodes that have the rest.
  const awaited = (loss && !file.alone ? [...failures.keys()] : absentFrom(found)).filter(
    (name) => !lost.includes(name),
  );
  if (awaited.length > 0) throw mustCompare(file, found, awaited);
  if (predatesOthers(file, membership, remembered)) {
    throw new ColonnadeError(
      '53000',
      `its commit log ${file.path} is an old copy, from before other data nodes joined`,
      {
        hint: 'Start the other data nodes. To go on from this copy without them: colonnade promote DIR',
      },
    );
  }
  if (!refusalOf(membership, self) && mayRunElsewhere(candidate, found)) {
    throw new ColonnadeError('53000', 'it has moved without being stopped first, and may still run where it was', {
      hint: 'Make sure that it does not, and then run: colonnade promote DIR',
    });
  }
  await beginEpoch(candidate, found, { lost, acceptLoss: false });
  return 'leads';
}

/** Of two data nodes, the leader goes on serving reads when the other is silent. So no lease would end a rival. */
function mayRunElsewhere({ self, own }: Candidate, { membership, reports }: Survey): boolean {
  if (dataNodes(membership).length !== 2 || !incarnationOf(membership, self) || !isMoving(membership, self))
    return false;
  return reports.some(({ node, copy }) => node !== self && copy.term > (own.file.stoppedAt ?? 0));
}

function predatesOthers(file: LogFile, membership: ClusterState, remembered: Mark | undefined): boolean {
  return remembered?.alone === false && !file.passes(remembered) && dataNodes(membership).length === 1;
}

function mustCompare(file: LogFile, { failures }: Survey, awaited: readonly string[]): ColonnadeError {
  const why = file.problem ?? `the commit log ${file.path} may be an old copy`;
  const names = listOf(awaited.map((name) => `"${name}"`));
  return new ColonnadeError('53000', `${why}, so it waits to compare it with that of node ${names}`, {
    detail: awaited.map((name) => failures.get(name)).join('; '),
    hint:
      'Start what is down. If it is gone for good, with any commits that only it has: ' +
      `colonnade promote DIR --lost ${awaited.join(',')}`,
  });
}
